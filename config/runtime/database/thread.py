"""How code on the event loop reaches the database: through one thread, which keeps its connection open."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

P = ParamSpec("P")
R = TypeVar("R")

calling_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("calling_loop", default=None)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")


async def in_database(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run `function` on the one thread that does the sockets' database work, in the order asked."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_thread, copy_context().run, _run, loop, partial(function, *args, **kwargs))


def close_connection() -> None:
    """Wait for the work in hand, and close the thread's connection."""
    _thread.submit(lambda: connection.close()).result()


def _run(loop: asyncio.AbstractEventLoop, work: Callable[[], R]) -> R:
    calling_loop.set(loop)
    try:
        return work()
    finally:
        if connection.errors_occurred:
            if connection.connection is not None and not connection.is_usable():
                connection.close()  # the next call connects anew, as after a restart of PostgreSQL
            connection.errors_occurred = False
