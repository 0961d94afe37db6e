"""Telling a database that is out of action from a fault in our code."""

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

POSTGRESQL_DISK_FULL = "53100"
SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")


def is_outage(error: BaseException | None) -> bool:
    # SQLite reports mistakes in a query as operational errors too.
    return isinstance(error, OperationalError | InterfaceError) and _sqlite_name(error, "SQLITE_BUSY").startswith(
        SQLITE_OUTAGES
    )


def trouble_message(error: BaseException) -> str:
    """What to tell someone whose request met an OperationalError or an InterfaceError."""
    cannot_write = _sqlite_name(error, "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
    if cannot_write or getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_DISK_FULL:
        return _("That was not saved, because the server’s disk is full. Try again when someone has made room.")
    return _("The server cannot reach its database just now. Try again in a moment.")


def _sqlite_name(error: BaseException, default: str) -> str:
    return getattr(error.__cause__, "sqlite_errorname", default)
