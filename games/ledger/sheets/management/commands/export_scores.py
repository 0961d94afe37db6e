import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.ledger.sheets.exporting import export
from games.ledger.sheets.management.families import family_called, no_such_family
from games.ledger.sheets.writing import FORMATS


class Command(BaseCommand):
    help = "Write a family's whole history, in a form that import_scores reads back."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--family", required=True, metavar="NAME")
        parser.add_argument("--format", choices=FORMATS, help="by default the output's extension, or else json")
        parser.add_argument("--output", type=Path, metavar="FILE", help="instead of standard output")

    def handle(self, *args: str, **options: Any) -> None:
        if (family := family_called(options["family"])) is None:
            raise no_such_family(options["family"])
        output: Path | None = options["output"]
        extension = output.suffix.lower().lstrip(".") if output else ""
        file_format = options["format"] or (extension if extension in FORMATS else "json")
        if output is None and file_format == "xlsx" and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown in the terminal. Add --output FILE.")
        content = export(family, file_format)
        if output is None:
            sys.stdout.buffer.write(content)
            return
        try:
            output.write_bytes(content)
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from error
        self.stdout.write(f"Wrote the games of {family} to {output}.")
