"""Named locks between all processes that use the site's database. A process that dies lets go of its locks."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from django.db import connection

from config.database.connections import separate_connection


@contextmanager
def site_lock(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[bool]:
    """Hold the lock for the block. Without `wait`, the block is told whether it was to be had."""
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.{name}.lock").open("a") as file:
            yield locks.lock(file, (locks.LOCK_SH if shared else locks.LOCK_EX) | (0 if wait else locks.LOCK_NB))
    else:
        function = f"pg_{'' if wait else 'try_'}advisory_lock{'_shared' if shared else ''}"
        with separate_connection() as holder:
            with holder.cursor() as cursor:
                cursor.execute(f"SELECT {function}(%s)", [zlib.crc32(f"kortkveld {name}".encode())])
                taken = wait or cursor.fetchone()[0]
            yield taken
