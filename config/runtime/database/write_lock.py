"""SQLite's one write lock, as the site sees it. PostgreSQL has none, and locks only the rows that are written."""

from django.db import DEFAULT_DB_ALIAS, connections

from config.runtime.database.sqlite.base import DatabaseWrapper

MOMENT_SECONDS = 0.1  # longer than a move, or a step of long work


def can_write_soon() -> bool:
    """For a page that would note something in passing, and had better not wait for it."""
    database = connections[DEFAULT_DB_ALIAS]
    return not isinstance(database, DatabaseWrapper) or database.gets_lock_within(MOMENT_SECONDS)


def go_first() -> None:
    """From now on this thread's writes go before those of the process's other threads."""
    if isinstance(database := connections[DEFAULT_DB_ALIAS], DatabaseWrapper):
        database.is_urgent = True
