from argparse import ArgumentParser
from typing import Any

from games.bots.players import BOTS, LEVELS, choose
from games.rules.errors import Malformed
from games.rules.reading import Json, Node
from games.rules.records import Record
from games.tables.management.record_command import RecordCommand


class Command(RecordCommand):
    help = "Prints what a computer player would do next in each game record."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--level", choices=LEVELS, default="strong", help="how well it plays (default: strong)")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same answer (default: 0)")

    def answer(self, record: Record, source: Node, options: dict[str, Any]) -> Json:
        if record.rules.id not in BOTS:
            raise Malformed(f"{record.rules.id} has no computer players")
        named = source.optional("seat")
        seat = named.integer(0, len(record.players) - 1) if named else None
        state = record.replay()
        view = record.rules.view(state, state.turn if seat is None else seat)
        return {"moves": [move.to_json() for move in choose(record.rules.id, view, options["level"], options["seed"])]}
