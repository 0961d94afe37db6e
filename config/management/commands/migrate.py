from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection

from config.hosting.backups.automatic import back_up
from config.hosting.database.schema import pending_migrations, require_data_folder


class Command(migrate.Command):
    """Django's own, but it takes a backup first and leaves a newer version's database alone."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_false", dest="backup", help="Take no backup first.")

    def execute(self, *args: Any, **options: Any) -> Any:
        require_data_folder()
        may_change = pending_migrations(connection) or options["migration_name"]
        if may_change and options["backup"] and not (options["plan"] or options["check_unapplied"]):
            back_up("migration")
        return super().execute(*args, **options)
