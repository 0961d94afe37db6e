"""The backup file: a zip of a manifest, the secret key and an SQLite copy of the database."""

import hashlib
import json
import os
import secrets
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone

from config.cli import our_version
from config.hosting.backups import leftovers
from config.hosting.database.copying import copy_database
from config.hosting.database.schema import pending_migrations
from config.runtime.database.connections import separate_connection

FORMAT = 1
MANIFEST, DATABASE, KEY = "kortkveld.json", "kortkveld.sqlite3", "secret-key"
MAX_SMALL_MEMBER = 64 * 1024
UNREADABLE = (zipfile.BadZipFile, zlib.error, sqlite3.Error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


@dataclass(frozen=True)
class Snapshot:
    database: Path
    secret_key: str
    digest: str  # the same for the same contents


@contextmanager
def take_snapshot() -> Iterator[Snapshot]:
    """The site as it is at one moment. Play goes on meanwhile."""
    with _scratch_folder() as folder, separate_connection() as source:
        path = folder / DATABASE
        if source.vendor == "sqlite":
            source.ensure_connection()
            with closing(sqlite3.connect(path)) as copy, source.wrap_database_errors:
                source.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
        else:
            with separate_connection(path) as target, transaction.atomic(source.alias), source.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                copy_database(source, target)
        with source.wrap_database_errors:
            digest = _checked_digest(path)
        yield Snapshot(path, settings.SECRET_KEY, digest)


def write(snapshot: Snapshot, file: IO[bytes]) -> None:
    made = timezone.now().isoformat(timespec="seconds")
    manifest = {"format": FORMAT, "version": our_version(), "made": made, "digest": snapshot.digest}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
        archive.writestr(KEY, snapshot.secret_key)
        archive.write(snapshot.database, DATABASE)


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[IO[bytes]]:
    """A private file that gets its name only once it is complete and on the disk."""
    unfinished = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    with leftovers.at_work():
        try:
            with open(unfinished, "xb", opener=partial(os.open, mode=0o600)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


def copy_whole(source: Path, target: Path) -> None:
    with source.open("rb") as original, whole_or_nothing(target) as copy:
        shutil.copyfileobj(original, copy)


def digest_of(path: Path) -> str | None:
    """What the backup says that it holds, or None if it is no sound backup."""
    try:
        with zipfile.ZipFile(path) as archive:
            return None if archive.testzip() else str(json.loads(_small_member(archive, MANIFEST))["digest"])
    except (*UNREADABLE, OSError):
        return None


@contextmanager
def read(path: Path) -> Iterator[Snapshot]:
    """The backup's contents, unpacked and checked from end to end."""
    with path.open("rb") as file, _scratch_folder() as folder:
        try:
            snapshot = _unpack(file, folder)
        except UNREADABLE as error:
            raise CommandError(f"{path} is damaged, or is not a Kortkveld backup. Nothing was changed.") from error
        with separate_connection(snapshot.database) as database:
            pending_migrations(database, "The backup")
        yield snapshot


def _unpack(file: IO[bytes], folder: Path) -> Snapshot:
    with zipfile.ZipFile(file) as archive:
        if any(member.header_offset < 0 or member.compress_type not in (0, 8) for member in archive.infolist()):
            raise ValueError("not packed as a backup is")
        manifest = json.loads(_small_member(archive, MANIFEST))
        if manifest["format"] > FORMAT:
            raise CommandError("The backup is from a newer version of Kortkveld. Install that version or a later one.")
        if (size := archive.getinfo(DATABASE).file_size) > shutil.disk_usage(folder).free:
            raise CommandError(f"The backup needs {size // 2**20} MB, and {settings.DATA_DIR} has less room than that.")
        database = Path(archive.extract(DATABASE, folder))
        snapshot = Snapshot(database, _small_member(archive, KEY), _checked_digest(database))
    if snapshot.digest != manifest["digest"]:
        raise ValueError("the database is not the one that was backed up")
    return snapshot


def _small_member(archive: zipfile.ZipFile, name: str) -> str:
    with archive.open(name) as member:
        return member.read(MAX_SMALL_MEMBER).decode()


def _checked_digest(path: Path) -> str:
    digest = hashlib.sha256()
    with closing(sqlite3.connect(path)) as database:
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("database disk image is malformed")
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name").fetchall()
        for (table,) in tables:
            rows = database.execute('SELECT * FROM "{}" ORDER BY rowid'.format(table.replace('"', '""')))
            while batch := rows.fetchmany(1000):
                digest.update(json.dumps([table, batch], default=bytes.hex).encode())
    return digest.hexdigest()


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    # In the data folder, which is private and on a real disk.
    with leftovers.at_work(), tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="scratch-") as folder:
        yield Path(folder)
