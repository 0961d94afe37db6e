"""Django's command line, with two promises: the database is made ready, and a failure is one message."""

import os
import sys
from importlib.metadata import PackageNotFoundError, version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility
from django.db import Error as DatabaseError
from django.db import OperationalError

INTERRUPTED = 130


class CommandLine(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        if command.requires_migrations_checks:
            from config.hosting.database.schema import prepare_database

            command.check_migrations = prepare_database  # type: ignore[method-assign]
        return command


def run(argv: list[str]) -> None:
    if argv[1:] in (["version"], ["--version"]):
        sys.stdout.write(f"{our_version()}\n")
        return
    try:
        CommandLine(argv).execute()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if "--traceback" in argv:
            raise
        sys.exit(explain(error))


def explain(error: Exception) -> str:
    reason = str(error).strip().partition("\n")[0]
    if isinstance(error, ImproperlyConfigured):
        return reason
    if isinstance(error, DatabaseError):
        if "sqlite" not in str(settings.DATABASES["default"]["ENGINE"]):
            return f"The database failed: {reason}. Check that PostgreSQL is running and that DATABASE_URL is right."
        if isinstance(error, OperationalError):
            return f"The database failed: {reason}. Check that {settings.DATA_DIR} has room and may be written."
        advice = f"If it is damaged, use `kortkveld restore --force` with a backup from {settings.BACKUP_DIR}."
        return f"The database failed: {reason}. {advice}"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return f"Kortkveld failed unexpectedly ({type(error).__name__}: {reason}). Add --traceback to see where."


def our_version() -> str:
    try:
        return version("kortkveld")
    except PackageNotFoundError:
        return "not installed"
