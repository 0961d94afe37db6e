import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.tournaments.seating import MAX_PLAYERS, MAX_ROUNDS, MAX_TABLE_SIZE, plan
from games.tournaments.seating.shapes import repeats

LIMITS = {"players": (2, MAX_PLAYERS), "table_size": (2, MAX_TABLE_SIZE), "rounds": (1, MAX_ROUNDS)}


class Command(BaseCommand):
    help = "Print a tournament's seating plan. Players are numbered from 0, and each table starts with its first seat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, (least, most) in LIMITS.items():
            parser.add_argument(_flag(name), type=int, required=True, metavar="N", help=f"{least} to {most}")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same plan")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, (least, most) in LIMITS.items():
            if not least <= options[name] <= most:
                raise CommandError(f"{_flag(name)} must be from {least} to {most}, not {options[name]}.")
        rounds = plan(range(options["players"]), options["table_size"], options["rounds"], seed=options["seed"])
        if options["json"]:
            self.stdout.write(json.dumps({"rounds": rounds}))
            return
        for round_number, seating in enumerate(rounds, 1):
            self.stdout.write(f"Round {round_number}")
            for table_number, table in enumerate(seating, 1):
                self.stdout.write(f"  Table {table_number}: {', '.join(map(str, table))}")
        self.stdout.write(f"Repeated meetings: {repeats(rounds)}")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
