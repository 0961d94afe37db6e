import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.demo import loading, sign_ins


class Command(BaseCommand):
    help = "Load two example families with three years of games, and print their sign-ins."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: str, **options: Any) -> None:
        added = loading.load()
        users = added or sign_ins.still_valid(loading.demo_families())
        if options["json"]:
            self.stdout.write(json.dumps({"users": [user._asdict() for user in users]}))
            return
        self.stdout.write("The demo is loaded.\n\n" if added else "The demo was already loaded.\n\n")
        for username, password, family, role in [("User name", "Password", "Family", "Role"), *users]:
            self.stdout.write(f"{username:<12}{password:<17}{family or '':<13}{role}")
        self.stdout.write("\nStart the site with `kortkveld serve`. The Bergs have the most to see.")
