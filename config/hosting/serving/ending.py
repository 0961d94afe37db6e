"""The end of the process. A thread cannot be stopped, so it is kept from writing, and then left behind."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

LAST_WRITE_SECONDS = 5
EXIT_SECONDS = 2


class WriteGate:
    """What makes a write last passes here: a commit, or a statement outside a transaction.

    Once it is closed, other threads wait at it for good, so nothing is saved after the last backup.
    """

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.passing = 0
        self.closed_by: int | None = None
        connection_created.connect(self.guard)

    def guard(self, connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
        if connection.alias == DEFAULT_DB_ALIAS and self.execute not in connection.execute_wrappers:
            connection.execute_wrappers.append(self.execute)
            connection.commit = partial(self.let_through, connection.commit)  # type: ignore[method-assign]

    def execute(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
        if context["connection"].in_atomic_block or sql.startswith(("SELECT", "BEGIN")):
            return execute(sql, params, many, context)
        return self.let_through(execute, sql, params, many, context)

    def let_through(self, write: Callable[..., Any], *args: Any) -> Any:
        with self.changed:
            self.changed.wait_for(lambda: self.closed_by in (None, threading.get_ident()))
            self.passing += 1
        try:
            return write(*args)
        finally:
            with self.changed:
                self.passing -= 1
                self.changed.notify_all()

    def close(self) -> None:
        with self.changed:
            self.closed_by = threading.get_ident()
            self.changed.wait_for(lambda: not self.passing, LAST_WRITE_SECONDS)


def end_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()
        worker.join()


def exit_soon() -> None:
    """Python waits for every thread before it exits. What those have not committed, the database forgets."""
    timer = threading.Timer(EXIT_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()
