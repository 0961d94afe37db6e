"""The way back from a backup, into either engine."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils import timezone

from config.hosting import secret_key
from config.hosting.backups import archive, automatic, leftovers
from config.hosting.database.copying import copy_database
from config.hosting.database.schema import holds_data
from config.runtime.database.connections import separate_connection
from config.runtime.database.locks import site_lock


def restore(path: Path, *, force: bool) -> Path | None:
    """Replace the site's data with the backup's. Returns where the replaced data was put, if there was any."""
    leftovers.clear()
    with archive.read(path) as snapshot, site_lock("serve", wait=False) as alone:
        if not alone:
            raise CommandError("Kortkveld is running on this database. Stop it, and restore again.")
        if not force and _would_lose_data():
            raise CommandError("This site already holds data. Add --force to replace it with the backup's.")
        replaced = _put_aside()
        connection.close()
        if connection.vendor == "sqlite":
            _overwrite(Path(connection.settings_dict["NAME"]), snapshot.database)
        else:
            with separate_connection(snapshot.database) as source, separate_connection() as target:
                copy_database(source, target)
        with archive.whole_or_nothing(settings.DATA_DIR / secret_key.FILE_NAME) as file:
            file.write(snapshot.secret_key.encode())
        call_command("migrate", interactive=False, verbosity=0, backup=False)
        return replaced


def _would_lose_data() -> bool:
    try:
        return holds_data()
    except DatabaseError:
        return True


def _put_aside() -> Path | None:
    try:
        return automatic.back_up("restore")
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
    # A damaged file is the usual reason to restore. It cannot be backed up, but something may yet be saved from it.
    damaged = Path(connection.settings_dict["NAME"])
    aside = damaged.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3")
    Path(f"{damaged}-shm").unlink(missing_ok=True)  # the index of a write-ahead log that is about to be emptied
    suffixes = [suffix for suffix in ("", "-wal") if Path(f"{damaged}{suffix}").exists()]
    for suffix in suffixes:
        archive.copy_whole(Path(f"{damaged}{suffix}"), Path(f"{aside}{suffix}"))
    for suffix in suffixes:
        os.truncate(f"{damaged}{suffix}", 0)  # Windows neither deletes nor replaces a file that any program has open
    return aside


def _overwrite(database: Path, source: Path) -> None:
    """In place, as one of SQLite's own transactions: if it is cut short, the database is as it was."""
    with (
        connection.wrap_database_errors,
        closing(sqlite3.connect(source)) as backup,
        closing(sqlite3.connect(database)) as target,
    ):
        backup.backup(target)
