"""Named locks between all processes that use the site's database. A process that dies lets go of its locks."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from config.runtime.database.connections import separate_connection

RENEW_SECONDS = 2


@contextmanager
def site_lock(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[bool]:
    """Hold the lock for the block. Without `wait`, the block is told whether it was to be had."""
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.{name}.lock").open("a") as file:
            yield locks.lock(file, (locks.LOCK_SH if shared else locks.LOCK_EX) | (0 if wait else locks.LOCK_NB))
        return
    call = f"advisory_lock{'_shared' if shared else ''}({zlib.crc32(f'kortkveld {name}'.encode())})"
    with separate_connection() as holder:
        with holder.cursor() as cursor:
            cursor.execute(f"SELECT pg_{call}" if wait else f"SELECT pg_try_{call}")
            taken = wait or cursor.fetchone()[0]
        with _repeating(holder, f"SELECT pg_try_{call}"):  # PostgreSQL forgets its locks when it restarts
            yield taken


@contextmanager
def _repeating(database: BaseDatabaseWrapper, statement: str) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(RENEW_SECONDS):
            try:
                with database.cursor() as cursor:
                    cursor.execute(statement)
            except Error:
                database.close()

    database.inc_thread_sharing()
    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
