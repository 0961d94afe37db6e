from argparse import ArgumentParser
from importlib.util import find_spec
from typing import Any

from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "For developers: updates the .po files from the code, compiles them, and lists what is untranslated."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("apps", nargs="*", help="app folders such as games/tables; all of them by default")

    def handle(self, *args: Any, apps: list[str], **options: Any) -> None:
        if find_spec("babel") is None:
            raise CommandError('This needs the development tools: pip install -e ".[dev]"')
        from config.ui import catalogues

        missing: dict[str, None] = {}
        for app in apps or catalogues.SOURCES:
            if app not in catalogues.SOURCES:
                raise CommandError(f"{app} has no catalogue. These do: {', '.join(catalogues.SOURCES)}")
            for language in catalogues.LANGUAGES:
                catalogue = catalogues.updated(app, language)
                catalogues.save(app, language, catalogue)
                missing |= dict.fromkeys(catalogues.untranslated(catalogue))
        if missing:
            self.stdout.write("\n".join(missing))
            raise CommandError(f"{len(missing)} strings are untranslated.")
