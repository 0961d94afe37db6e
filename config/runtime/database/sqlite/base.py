"""Django's SQLite backend, with a queue for writers.

SQLite lets a waiting writer sleep and try again, so under load a steady stream of moves starves it until it fails
with "database is locked". Here the threads of a process wait for a lock instead, and are woken in turn.
"""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base


class WriterQueue:
    """A lock that is handed to whoever has waited longest."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.writers: deque[object] = deque()

    def join(self, writer: object, timeout: float) -> None:
        with self.changed:
            self.writers.append(writer)
            if not self.changed.wait_for(lambda: self.writers[0] is writer, timeout):
                self.writers.remove(writer)
                raise OperationalError(f"another write has taken more than {timeout} seconds")

    def leave(self, writer: object) -> None:
        with self.changed:
            if writer in self.writers:
                self.writers.remove(writer)
                self.changed.notify_all()


_queues: dict[str, WriterQueue] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    queue: WriterQueue | None = None  # set while this connection is the writer

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self.queue_lone_write)

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        """`atomic` turns autocommit off to begin a transaction, and on again after its end."""
        if autocommit:
            self.stop_writing()
        else:
            self.ensure_connection()
            self.start_writing()
        try:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self.stop_writing()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.stop_writing()

    def queue_lone_write(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.queue or not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *args)
        self.start_writing()
        try:
            return execute(sql, *args)
        finally:
            self.stop_writing()

    def start_writing(self) -> None:
        if self.queue is None:
            name = self.settings_dict["NAME"]
            queue = _queues.get(name) or _queues.setdefault(name, WriterQueue())
            queue.join(self, self.settings_dict["OPTIONS"].get("timeout", 5))
            self.queue = queue

    def stop_writing(self) -> None:
        if self.queue:
            self.queue.leave(self)
            self.queue = None
