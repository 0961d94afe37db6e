"""A small pool of processes in which computer players and the coach think, so that no table waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

WORKERS = 2


def submit(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> Future[R]:
    """`function` must come from a module that needs no Django."""
    try:
        return _pool().submit(function, *args, **kwargs)
    except BrokenProcessPool:
        _pool.cache_clear()
        return _pool().submit(function, *args, **kwargs)


async def think(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    return await asyncio.wrap_future(submit(function, *args, **kwargs))


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), initializer=_start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    """A server that is killed cannot tell its workers to stop."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)
