"""How code on the event loop reaches the database: through two threads, which keep their connections open.

One only reads, and so never waits for the write lock. The other writes, and what is asked of it while it is busy
shares its next hand-off and its next commit.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections

from config.runtime.database.commits import Outcome, commit_together
from config.runtime.database.write_lock import go_first

P = ParamSpec("P")
R = TypeVar("R")
Errand = Callable[[], Awaitable[None]]

MOST_IN_A_COMMIT = 32

calling_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("calling_loop", default=None)
_reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database-reader")
_writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database-writer", initializer=go_first)


class _Write(NamedTuple):
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


class _Errands(threading.local):
    pending: list[Errand] | None = None  # a list while this thread is making a batch of writes


_errands = _Errands()
_waiting: dict[asyncio.AbstractEventLoop, deque[_Write]] = {}
_tasks: set[asyncio.Task[None]] = set()  # a loop holds its tasks only weakly


async def in_database(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run `function` on the thread that reads, in the order asked. One that writes would hold up every ping."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_reader, copy_context().run, _read, loop, partial(function, *args, **kwargs))


async def in_writer(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run `function` on the thread that writes, in the order asked, and return when what it wrote is on the disk.

    It must be short, and must change nothing but the database: see `commit_together`.
    """
    loop = asyncio.get_running_loop()
    if loop not in _waiting:
        _waiting[loop] = deque()
        _start(_write_all(loop))
    answer: asyncio.Future[R] = loop.create_future()
    _waiting[loop].append(_Write(partial(copy_context().run, function, *args, **kwargs), answer))
    return await answer


def leave_to_loop(errand: Errand) -> bool:
    """Have the loop that asked for the work in hand run the errand. False if no loop asked."""
    if _errands.pending is not None:
        _errands.pending.append(errand)
    elif loop := calling_loop.get():
        asyncio.run_coroutine_threadsafe(_run_errands([errand]), loop)
    else:
        return False
    return True


def close_connection() -> None:
    """Wait for the work in hand, and close the threads' connections."""
    for thread in (_reader, _writer):
        thread.submit(lambda: connection.close()).result()


async def _write_all(loop: asyncio.AbstractEventLoop) -> None:
    # PostgreSQL shares its syncs by itself, and transactions that each locked several tables could deadlock.
    most = MOST_IN_A_COMMIT if "sqlite" in connections.settings[DEFAULT_DB_ALIAS]["ENGINE"] else 1
    waiting, batch = _waiting[loop], []
    try:
        while waiting:
            batch = [waiting.popleft() for _ in range(min(most, len(waiting)))]
            batch = [write for write in batch if not write.answer.cancelled()]
            outcomes, errands = await loop.run_in_executor(_writer, _write, [write.work for write in batch])
            for write, outcome in zip(batch, outcomes, strict=True):
                _answer(write.answer, outcome)
            if errands:
                _start(_run_errands(errands))  # after the answers, so that a broadcast is no news to its cause
    finally:
        del _waiting[loop]
        for write in (*batch, *waiting):  # all have their answers, unless the loop is closing
            write.answer.cancel()


def _answer(answer: asyncio.Future[Any], outcome: Outcome) -> None:
    if answer.cancelled():
        return
    if outcome.error:
        answer.set_exception(outcome.error)
    else:
        answer.set_result(outcome.result)


def _start(work: Awaitable[None]) -> None:
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def _run_errands(errands: Sequence[Errand]) -> None:
    for errand in errands:
        await errand()


def _read(loop: asyncio.AbstractEventLoop, work: Callable[[], R]) -> R:
    calling_loop.set(loop)
    with _mending_connection():
        return work()


def _write(works: Sequence[Callable[[], Any]]) -> tuple[list[Outcome], list[Errand]]:
    errands = _errands.pending = []
    with _mending_connection():
        return commit_together(works), errands


@contextmanager
def _mending_connection() -> Iterator[None]:
    try:
        yield
    finally:
        if connections[DEFAULT_DB_ALIAS].errors_occurred:
            _close_if_lost()
            for thread in (_reader, _writer):  # what befell this connection has befallen the other too
                thread.submit(_close_if_lost)


def _close_if_lost() -> None:
    if connection.connection is not None and not connection.is_usable():
        connection.close()  # the next call connects anew, as after a restart of PostgreSQL
    connection.errors_occurred = False
