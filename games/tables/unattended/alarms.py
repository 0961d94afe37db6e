"""Wakes this process's deadline loop on time. The database holds the deadlines; an alarm only saves it the looking."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LONGEST = 10  # seconds; a later deadline is left to the loop's regular sweep

_listeners: list[tuple[asyncio.AbstractEventLoop, Callable[[int], None]]] = []


@contextmanager
def listening(wake: Callable[[int], None]) -> Iterator[None]:
    listener = (asyncio.get_running_loop(), wake)
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def set_alarm(table_id: int, at: float) -> None:
    """May be called from any thread."""
    delay = at - time.time()
    if delay <= LONGEST:
        for loop, wake in _listeners:
            loop.call_soon_threadsafe(loop.call_later, max(0, delay) + 0.002, wake, table_id)
