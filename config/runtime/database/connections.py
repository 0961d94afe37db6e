"""Connections beside Django's usual one."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import load_backend

_numbers = itertools.count()


@contextmanager
def separate_connection(sqlite_file: Path | None = None) -> Iterator[BaseDatabaseWrapper]:
    """A connection of its own, outside any pool: to an SQLite file, or else to the site's database."""
    # On a damaged SQLite file the first commands would fail, and Django would leave that file open.
    left_out = ("pool", "init_command")
    options = {name: value for name, value in connection.settings_dict["OPTIONS"].items() if name not in left_out}
    changes: dict[str, Any] = {"OPTIONS": options}
    if sqlite_file:
        changes = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(sqlite_file), "OPTIONS": {}}
    description, alias = {**connection.settings_dict, **changes}, f"separate{next(_numbers)}"
    separate = connections[alias] = load_backend(description["ENGINE"]).DatabaseWrapper(description, alias)
    try:
        yield separate
    finally:
        separate.close()
        del connections[alias]
