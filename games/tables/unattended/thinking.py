"""The processes in which computer players and the coach think, so that no table waits for them."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from multiprocessing.connection import Connection, wait
from typing import ParamSpec, TypeVar

from games.tables.unattended.failures import trail

P = ParamSpec("P")
R = TypeVar("R")

WORKERS = 2


class Workers:
    """A pool that can be ended in the middle of a thought. What it runs must come from a module without Django."""

    def __init__(self, count: int, *, niceness: int = 0) -> None:
        their_end, self._lifeline = multiprocessing.Pipe(duplex=False)
        spawning = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(count, spawning, partial(_start_worker, their_end, niceness))

    def submit(self, work: Callable[[], R]) -> Future[R]:
        return self._pool.submit(_keeping_trail, work)

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown(wait=False)


def submit(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> Future[R]:
    """For short work that a table waits for."""
    work = partial(function, *args, **kwargs)
    try:
        return _at_the_tables().submit(work)
    except BrokenProcessPool:
        _at_the_tables().close()
        _at_the_tables.cache_clear()
        return _at_the_tables().submit(work)


async def think(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    try:
        return await asyncio.wrap_future(submit(function, *args, **kwargs))
    except BrokenProcessPool:  # a worker was killed, and took the others' thoughts with it
        return await asyncio.wrap_future(submit(function, *args, **kwargs))


@cache
def _at_the_tables() -> Workers:
    return Workers(WORKERS)


def _start_worker(lifeline: Connection, niceness: int) -> None:
    # Ctrl-C and a closed terminal reach the whole group of processes, but are the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        os.nice(niceness)
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """It breaks when the pool is closed, and also when the server is killed."""
    wait([lifeline])
    os._exit(0)


def _keeping_trail(work: Callable[[], R]) -> R:
    """An error reaches the server without its traceback, except as a text that may name cards."""
    try:
        return work()
    except Exception as error:
        vars(error)["trail_in_worker"] = trail(error)
        raise
