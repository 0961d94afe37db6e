from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection, transaction

from config.hosting.backups.automatic import back_up
from config.hosting.database.schema import pending_migrations, require_data_folder


class Command(migrate.Command):
    """Django's own, but it takes a backup first, does all or nothing, and leaves a newer version's database alone."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_false", dest="backup", help="Take no backup first.")

    def execute(self, *args: Any, **options: Any) -> Any:
        require_data_folder()
        may_change = pending_migrations(connection) or options["migration_name"]
        if may_change and options["backup"] and not (options["plan"] or options["check_unapplied"]):
            back_up("migration")
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        # Django commits some migrations before it notes them as done, and installs the ledger's triggers later still.
        # SQLite changes tables only with its foreign keys off, and cannot turn them off inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action.endswith("apply_success") and connection.vendor == "postgresql":
            connection.check_constraints()  # it alters no table that has checks waiting for the commit
        super().migration_progress_callback(action, migration, fake)
