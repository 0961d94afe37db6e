from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.hosting.backups.restoring import restore
from config.hosting.database.schema import require_data_folder
from config.hosting.signals import unwinding_on_stop


class Command(BaseCommand):
    help = "Bring back the site from a backup, into SQLite or into the PostgreSQL of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup")
        parser.add_argument("--force", action="store_true", help="replace the data that the site holds now")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        require_data_folder()
        with unwinding_on_stop():
            replaced = restore(file, force=force)
        self.stdout.write(f"Restored {file}." + (f" What it replaced is kept in {replaced}." if replaced else ""))
