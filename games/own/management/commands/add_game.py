import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from accounts.names import tidy
from accounts.services.families import create_family
from config.runtime.refusal import Refused
from games.definition import Definition, Wins
from games.ledger.sheets.management.families import family_called, no_such_family
from games.own.services import add_game


class Command(BaseCommand):
    help = "Give a family a game of its own to keep score of."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--family", required=True, metavar="NAME")
        parser.add_argument("--wins", required=True, choices=Wins.values, help="how the game is won")
        parser.add_argument("--create-family", action="store_true", help="if there is none of that name")
        parser.add_argument("--no-season", action="store_true", help="leave it out of athlete of the year")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: str, **options: Any) -> None:
        family = family_called(options["family"])
        if not (family or options["create_family"]):
            raise no_such_family(options["family"], "Add --create-family to create it.")
        definition = Definition(tidy(options["name"]), options["wins"], counts_for_year=not options["no_season"])
        try:
            with transaction.atomic():
                own = add_game(family or create_family(options["family"]), definition)
        except Refused as error:
            raise CommandError(error) from error
        added = {"game": own.name, "family": own.family.name, **definition.to_json()}
        self.stdout.write(json.dumps(added) if options["json"] else f"{own.family} can now keep score of {own}.")
