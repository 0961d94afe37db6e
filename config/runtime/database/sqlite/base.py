"""Django's SQLite backend, with writers that take turns."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any

from django.db import OperationalError, transaction
from django.db.backends.sqlite3 import base

from config.runtime.database.sqlite.turns import WriterQueue, turnstile

_queues: dict[str, WriterQueue] = {}


class Cursor(base.SQLiteCursorWrapper):
    """Django rewrites a statement's placeholders each time that it is run, and an import's have thousands."""

    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> str:
        if param_names is None:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)  # type: ignore[misc, no-any-return]


@lru_cache(256)
def _with_question_marks(query: str) -> str:
    return re.sub(base.FORMAT_QMARK_REGEX, "?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    queue: WriterQueue | None = None  # set while this connection is the writer
    is_urgent = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.patience: float = self.settings_dict["OPTIONS"].get("timeout", 5)
        self.execute_wrappers.append(self.queue_lone_write)

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        return cursor

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        """`atomic` turns autocommit off to begin a transaction, and on again after its end."""
        if autocommit:
            self.stop_writing()
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
            return
        self.ensure_connection()
        try:
            with self.start_writing():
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
        try:
            with self.start_writing():
                return execute(sql, *args)
        finally:
            self.stop_writing()

    def start_writing(self) -> AbstractContextManager[None]:
        """Wait for this process's other writers. SQLite's lock is then to be taken inside the returned block."""
        name = self.settings_dict["NAME"]
        if self.queue is None:
            queue = _queues.get(name) or _queues.setdefault(name, WriterQueue())
            queue.join(self, self.patience, is_urgent=self.is_urgent)
            self.queue = queue
        return turnstile(name, self.patience)

    def stop_writing(self) -> None:
        if self.queue:
            self.queue.leave(self)
            self.queue = None

    def gets_lock_within(self, seconds: float) -> bool:
        usual = self.patience
        self.set_patience(seconds)
        try:
            with transaction.atomic(self.alias):
                return True
        except OperationalError:
            return False
        finally:
            self.set_patience(usual)

    def set_patience(self, seconds: float) -> None:
        self.patience = seconds
        self.ensure_connection()
        self.connection.execute(f"PRAGMA busy_timeout={seconds * 1000:.0f}")
