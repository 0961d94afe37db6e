import json
import shlex
import sys
from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from accounts.models import Family
from config.runtime import jobs
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.sheets import limits, queries, services
from games.ledger.sheets.management.families import family_called, no_such_family
from games.ledger.sheets.reading import Interview, Question, ReadGame, Unreadable, read_file
from games.ledger.sheets.reading.dates import ORDERS
from games.ledger.sheets.reading.interview import DATE, DATE_ORDER, GAME
from games.ledger.sheets.writing import summary

QUESTIONS_SHOWN = 5
GAMES_SHOWN = 20


class Command(BaseCommand):
    help = "Read old score sheets into a family's score book: CSV, TSV, xlsx, BG Stats, exports and game records."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard input")
        parser.add_argument("--family", required=True, metavar="NAME")
        parser.add_argument("--create-family", action="store_true", help="create the family if there is none")
        parser.add_argument("--game", choices=list(catalog.GAME_TYPES), help="the game, where the file does not say")
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="the date, where the file does not say")
        parser.add_argument("--date-order", choices=ORDERS, help="how to read a date such as 03/04/2025")
        parser.add_argument("--answer", action="append", default=[], metavar="KEY=VALUE", help="answer a question")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: str, **options: Any) -> None:
        family = family_called(options["family"])
        if not (family or options["create_family"] or options["dry_run"]):
            raise no_such_family(options["family"], "Add --create-family to create it.")
        interview = Interview(timezone.localdate(timezone=family.zone if family else None), _answers(options))
        games = _read(options["file"], interview)
        new, warnings = queries.new_games(family, games), interview.warnings
        if family and (alike := queries.lookalikes(family, new, games)):
            warnings.append(f"New games with the same day and totals as games in the score book: {len(alike)}.")
        added = len(new) if options["dry_run"] else self._store(family, games, options)
        if options["json"]:
            counts = {"added": added, "duplicates": len(games) - added, "warnings": warnings}
            self.stdout.write(json.dumps({"games": [summary(game) for game in games], **counts}))
        else:
            self.stdout.write(_as_text(games, warnings, added, dry_run=options["dry_run"]))

    def _store(self, family: Family | None, games: list[ReadGame], options: dict[str, Any]) -> int:
        show = jobs.printer(self.stderr, "games written") if options["verbosity"] and not options["json"] else None
        name = Path(options["file"]).name
        try:
            return services.import_games(family, name, games, progress=show, new_family=options["family"]).added
        except Refused as error:
            raise CommandError(error) from error


def _answers(options: dict[str, Any]) -> dict[str, str]:
    answers = {GAME: options["game"], DATE: options["date"], DATE_ORDER: options["date_order"]}
    try:
        date.fromisoformat(str(options["date"] or date.min))
    except ValueError:
        raise CommandError(f"--date must be a date such as 2025-04-18, not {options['date']!r}.") from None
    for answer in options["answer"]:
        key, _, value = answer.rpartition("=")
        if not key:
            raise CommandError(f"--answer must be KEY=VALUE, not {answer!r}.")
        answers[key] = value
    return {key: str(value) for key, value in answers.items() if value}


def _read(path: str, interview: Interview) -> list[ReadGame]:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            games = read_file(file.read(limits.FILE_BYTES + 1), interview)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except Unreadable as error:
        causes = [question for question in interview.unanswered if question.could_explain_refusal]
        raise CommandError("\n".join([str(error), *map(_ask, causes[:QUESTIONS_SHOWN])])) from error
    if questions := interview.unanswered:
        more = [f"… and {len(questions) - QUESTIONS_SHOWN} more."] if len(questions) > QUESTIONS_SHOWN else []
        lines = ["Nothing was imported, since the file leaves something open.", *map(_ask, questions[:QUESTIONS_SHOWN])]
        raise CommandError("\n".join(lines + more))
    return games


def _ask(question: Question) -> str:
    """The question, with the flag for each answer."""
    if not question.choices:
        return f"{question.text}\n  --date YYYY-MM-DD"
    lines = [question.text]
    for value, label in question.choices.items():
        has_flag = question.key in (GAME, DATE_ORDER)
        flag = f"--{question.key} {value}" if has_flag else f"--answer {shlex.quote(f'{question.key}={value}')}"
        lines.append(f"  {flag}  ({label})")
    return "\n".join(lines)


def _as_text(games: list[ReadGame], warnings: list[str], added: int, *, dry_run: bool) -> str:
    lines = []
    for game in games[:GAMES_SHOWN]:
        totals = zip(game.seats, game.totals, strict=True)
        scores = ", ".join(seat.name if total is None else f"{seat.name} {total}" for seat, total in totals)
        won = f"; won by {' and '.join(game.winners)}" if game.winners else ""
        when = game.day.year if game.when.year_only else game.day
        lines.append(f"{when}  {catalog.name(game.kind)}: {scores}{won}")
    if len(games) > GAMES_SHOWN:
        lines.append(f"… and {len(games) - GAMES_SHOWN} more")
    lines += [f"Note: {warning}" for warning in warnings]
    outcome = f"{'Would add' if dry_run else 'Added'} {added} of {len(games)} games"
    lines.append(f"{outcome}; {len(games) - added} already in the score book.")
    return "\n".join(lines)
