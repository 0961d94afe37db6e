import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from time import process_time
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.players import BOTS, LEVELS
from games.bots.selfplay import count_turns, play_game
from games.rules.errors import Malformed
from games.rules.reading import Json, Node, parse_json
from games.rules.records import Record
from games.rules.registry import GAMES


def levels(text: str) -> list[str]:
    named = [level.strip().lower() for level in text.split(",")]
    if unknown := [level for level in named if level not in LEVELS]:
        raise ArgumentTypeError(f"{unknown[0]!r} is no level; choose from {', '.join(LEVELS)}")
    return named


class Command(BaseCommand):
    help = "Lets computer players play each other, and prints wins by seat, turns and speed."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=BOTS)
        parser.add_argument("--bots", type=levels, required=True, metavar="LEVEL,LEVEL,...", help="one for each seat")
        parser.add_argument("--games", type=int, default=1, help="how many to play (default: 1)")
        parser.add_argument("--seed", type=int, default=0, help="of the first game; the rest count on (default: 0)")
        parser.add_argument("--options", default="{}", metavar="JSON", help="house rules, as a record gives them")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--records", action="store_true", help="print one record a line instead")
        output.add_argument("--json", action="store_true", help="print the summary as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        game, bots, first = options["game"], options["bots"], options["seed"]
        seats = GAMES[game].players
        if len(bots) not in seats:
            raise CommandError(f"{game} takes {seats[0]} to {seats[-1]} players, not {len(bots)}.")
        if options["games"] < 1:
            raise CommandError("--games must be at least 1.")
        try:
            house_rules = Node(parse_json(options["options"].encode(errors="replace")), "options").mapping()
            GAMES[game].house_rules(len(bots), house_rules)
        except Malformed as error:
            raise CommandError(f"--options: {error}") from None
        records = (play_game(game, bots, first + number, options=house_rules) for number in range(options["games"]))
        if options["records"]:
            for record in records:
                self.stdout.write(json.dumps(record.to_json()))
        elif options["json"]:
            self.stdout.write(json.dumps(summarise(records, bots)))
        else:
            self.stdout.write(as_text(summarise(records, bots)))


def summarise(records: Iterable[Record], bots: list[str]) -> Json:
    """A shared win counts for each of its winners."""
    wins, totals = [0] * len(bots), [0] * len(bots)
    games = turns = moves = 0
    start = process_time()
    for record in records:
        games += 1
        moves += len(record.moves)
        turns += count_turns(record.moves)
        end = record.replay()
        for seat, total in enumerate(end.totals):
            totals[seat] += total
            wins[seat] += seat in end.winners
    return {
        "games": games,
        "bots": bots,
        "wins": wins,
        "mean_totals": [total / games for total in totals],
        "turns": turns,
        "moves": moves,
        "seconds": process_time() - start,
    }


def as_text(summary: Json) -> str:
    games, seats = summary["games"], zip(summary["bots"], summary["wins"], summary["mean_totals"], strict=True)
    speed = summary["moves"] / max(summary["seconds"], 0.001)
    return "\n".join(
        [
            "Seat  Level     Wins  Share  Mean total",
            *(
                f"{seat:>4}  {level:<6}  {wins:>6}  {wins / games:>5.0%}  {total:>10.1f}"
                for seat, (level, wins, total) in enumerate(seats)
            ),
            f"Games: {games:,}. Turns a game: {summary['turns'] / games:.1f}. Moves a second: {speed:,.0f}.",
        ]
    )
