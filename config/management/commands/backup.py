from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.hosting.backups import archive, offsite
from config.hosting.signals import unwinding_on_stop


class Command(BaseCommand):
    help = "Write a consistent copy of everything to one file. The server may be running."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write, such as kortkveld.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file. Name the file to write, such as {file / 'kortkveld.zip'}.")
        if file.exists() and file.resolve().parent == settings.DATA_DIR.resolve() and not archive.digest_of(file):
            raise CommandError(f"{file} is part of the site's data. Choose another name.")
        try:
            with unwinding_on_stop(), archive.whole_or_nothing(file) as output, archive.take_snapshot() as snapshot:
                archive.write(snapshot, output)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        offsite.note_copy(file)
        self.stdout.write(f"Backed up to {file}. It holds all the families' data, so keep it private.")
