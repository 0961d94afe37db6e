"""Whose turn it is to write.

SQLite lets a waiting writer sleep and try again, so one that commits and begins again at once starves all others
until they fail with "database is locked". Here writers take turns: threads in a queue, and processes at a turnstile.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import locks
from django.db import OperationalError

TURNSTILE_POLL_SECONDS = 0.001


class WriterQueue:
    """A lock that is handed to whoever has waited longest."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.writers: deque[object] = deque()

    def join(self, writer: object, timeout: float, *, is_urgent: bool = False) -> None:
        """An urgent writer goes next. Only one thread may be urgent, and the others then get every second turn."""
        with self.changed:
            self.writers.insert(1 if is_urgent else len(self.writers), writer)
            if not self.changed.wait_for(lambda: self.writers[0] is writer, timeout):
                self.writers.remove(writer)
                raise _too_long(timeout)

    def leave(self, writer: object) -> None:
        with self.changed:
            if writer in self.writers:
                self.writers.remove(writer)
                self.changed.notify_all()


@contextmanager
def turnstile(database: str, timeout: float) -> Iterator[None]:
    """A process holds this while it waits for SQLite's lock, so the one that has just committed gets behind it."""
    give_up_at = time.monotonic() + timeout
    file = os.open(f"{database}.turnstile.lock", os.O_RDWR | os.O_CREAT, 0o666)
    try:
        while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):  # a blocking call could not give up
            if time.monotonic() > give_up_at:
                raise _too_long(timeout)
            time.sleep(TURNSTILE_POLL_SECONDS)
        yield
    finally:
        os.close(file)


def _too_long(timeout: float) -> OperationalError:
    return OperationalError(f"another write has taken more than {timeout} seconds")
