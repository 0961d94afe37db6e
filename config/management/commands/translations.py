from argparse import ArgumentParser
from importlib.util import find_spec
from typing import Any

from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "For developers: updates the .po files from the code, compiles them, and lists what is untranslated."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("apps", nargs="*", help="ignored: one catalogue holds every app's strings")

    def handle(self, *args: Any, **options: Any) -> None:
        if find_spec("babel") is None:
            raise CommandError('This needs the development tools: pip install -e ".[dev]"')
        from config.ui import catalogues

        missing: dict[str, None] = {}
        for language in catalogues.LANGUAGES:
            catalogue = catalogues.updated(language)
            catalogues.save(language, catalogue)
            missing |= dict.fromkeys(catalogues.untranslated(catalogue))
        if missing:
            self.stdout.write("\n".join(missing))
            raise CommandError(f"{len(missing)} strings are untranslated.")
