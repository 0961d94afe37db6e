import json
import shlex
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from accounts.models import Family
from accounts.names import fold
from config.runtime import jobs
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.sheets import corrections, limits, queries, services
from games.ledger.sheets.corrections import ADD, CORRECT, Outcome
from games.ledger.sheets.management.families import family_called, no_such_family
from games.ledger.sheets.reading import Interview, Question, ReadGame, Unreadable, read_file
from games.ledger.sheets.reading.dates import ORDERS
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.files import sparing_the_collector
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import (
    DATE,
    DATE_ORDER,
    ENCODING,
    GAME,
    OTHER_GAMES,
    RULE_SET,
    column_key,
    row_key,
)
from games.ledger.sheets.reading.roles import COLUMN_ROLES, ROW_ROLES
from games.ledger.sheets.writing import summary

QUESTIONS_SHOWN = 5
GAMES_SHOWN = 20
LAYOUTS_SHOWN = 5


class Command(BaseCommand):
    help = "Read old score sheets into a family's score book: CSV, TSV, xlsx, BG Stats, exports and game records."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard input")
        parser.add_argument("--family", required=True, metavar="NAME")
        parser.add_argument("--create-family", action="store_true", help="create the family if there is none")
        parser.add_argument("--game", metavar="ID", help="the game, where the file does not say")
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="the date, where the file does not say")
        parser.add_argument("--date-order", choices=ORDERS, help="how to read a date such as 03/04/2025")
        parser.add_argument("--encoding", metavar="NAME", help="such as cp1252 or mac_roman, if names come out wrong")
        parser.add_argument("--rule-set", metavar="NAME", help="the rules that the games were played by")
        parser.add_argument("--other-games", action="store_true", help="add games that the file says how to win")
        for flag, name, options in (("--column", "HEADING", COLUMN_ROLES), ("--row", "NUMBER", ROW_ROLES)):
            text = f"overrule a role: {', '.join(options)}"
            parser.add_argument(flag, action="append", default=[], metavar=f"{name}=ROLE", help=text)
        parser.add_argument("--leave-out", action="append", default=[], type=int, metavar="N", help="the Nth game")
        parser.add_argument("--corrections", choices=[CORRECT, ADD], help="for games imported before, but for a cell")
        parser.add_argument("--answer", action="append", default=[], metavar="KEY=VALUE", help="answer a question")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    @sparing_the_collector()
    def handle(self, *args: str, **options: Any) -> None:
        family = family_called(options["family"])
        if not (family or options["create_family"] or options["dry_run"]):
            raise no_such_family(options["family"], "Add --create-family to create it.")
        today, overruled = timezone.localdate(timezone=family.zone if family else None), _roles(options)
        answers = _answers(family, options) | {key: role for key, (role, _flag) in overruled.items()}
        interview = Interview(today, answers, family=queries.household(family))
        read = _read(options["file"], interview)
        if unused := [flag for key, (_role, flag) in overruled.items() if key not in interview.overruled]:
            raise CommandError(f"The file has no such column or row: {', '.join(unused)}")
        _stop_at_questions(interview)
        numbered = _kept(read, options["leave_out"])
        outcome = corrections.sort_out(family, list(numbered.values()), read, interview)
        _stop_at_questions(interview)
        columns = _columns(interview)
        interview.sheets.clear()  # the cells are many, and no longer needed
        new, warnings = queries.new_games(family, outcome.games), interview.warnings
        if family and (alike := queries.lookalikes(family, new, read)):
            warnings.append(f"New games with the same day and totals as games in the score book: {len(alike)}.")
        if any(other.wins and not other.answer for other in interview.other_games.values()):
            warnings.append("--other-games would add the skipped games to the family.")
        added = len(new) if options["dry_run"] else self._store(family, outcome, interview, options)
        counts = {"added": added, "duplicates": len(outcome.games) - added, "corrected": len(outcome.corrections)}
        if options["json"]:
            found = {"warnings": warnings, "encoding": interview.encoding or None, "columns": columns}
            self.stdout.write(json.dumps({"games": list(map(summary, numbered.values())), **counts, **found}))
            return
        lines = [
            *_about_the_file(columns, interview.encoding),
            *_listed(numbered),
            *(f"Note: {text}" for text in warnings),
        ]
        self.stdout.write("\n".join([*lines, _result(counts, len(numbered), dry_run=options["dry_run"])]))

    def _store(self, family: Family | None, outcome: Outcome, interview: Interview, options: dict[str, Any]) -> int:
        show = jobs.printer(self.stderr, "games written") if options["verbosity"] and not options["json"] else None
        name, new_family = Path(options["file"]).name, options["family"]
        try:
            done = services.import_games(
                family, name, outcome.games, progress=show, corrections=outcome.corrections, new_family=new_family
            )
        except Refused as error:
            raise CommandError(error) from error
        services.remember_layout(done, interview.layout)
        return done.added


def _answers(family: Family | None, options: dict[str, Any]) -> dict[str, str]:
    answers = {
        key: options[key.replace("-", "_")] for key in (DATE, DATE_ORDER, ENCODING, OTHER_GAMES, corrections.ALL)
    }
    if options["game"]:
        if (game := catalog.named(family, options["game"])) is None:
            known = ", ".join(game.key for game in catalog.of(family).values())
            raise CommandError(f"The family has no game called {options['game']!r}. It has: {known}. See add_game.")
        answers[GAME] = game.key
    if wanted := options["rule_set"]:
        sets = queries.household(family).rule_sets
        if not (found := [each for each in sets if fold(wanted) in (each.key, fold(each.name))]):
            known = ", ".join(each.name if each.key.isdecimal() else each.key for each in sets)
            raise CommandError(f"The family has no rule set called {wanted!r}. It has: {known}.")
        answers[RULE_SET] = found[0].key
    try:
        date.fromisoformat(str(options["date"] or date.min))
    except ValueError:
        raise CommandError(f"--date must be a date such as 2025-04-18, not {options['date']!r}.") from None
    try:
        b"....".decode(options["encoding"] or "ascii", "ignore")
    except (LookupError, ValueError):
        raise CommandError(
            f"--encoding must be a name such as cp1252 or mac_roman, not {options['encoding']!r}."
        ) from None
    for answer in options["answer"]:
        key, _, value = answer.rpartition("=")
        if not key:
            raise CommandError(f"--answer must be KEY=VALUE, not {answer!r}.")
        answers[key] = value
    return {key: str(value) for key, value in answers.items() if value}


def _roles(options: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """The answers that `--column` and `--row` give, each with its flag as it was typed."""
    found = {}
    for flag, allowed in (("column", COLUMN_ROLES), ("row", ROW_ROLES)):
        for given in options[flag]:
            name, _, role = given.rpartition("=")
            if not name or (role := "-".join(role.lower().split())) not in allowed:
                raise CommandError(
                    f"--{flag} takes NAME=ROLE, where ROLE is one of {', '.join(allowed)}. Not {given!r}."
                )
            found[column_key(name) if flag == "column" else row_key("", name)] = role, f"--{flag} {shlex.quote(given)}"
    return found


def _read(path: str, interview: Interview) -> list[ReadGame]:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return read_file(file.read(limits.FILE_BYTES + 1), interview)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except Unreadable as error:
        causes = [question for question in interview.unanswered if question.could_explain_refusal]
        lines = [str(error), *map(_ask, causes[:QUESTIONS_SHOWN]), *_about_the_file(_columns(interview), "")]
        raise CommandError(
            "\n".join(lines + ["--column and --row overrule a role."] * bool(interview.sheets))
        ) from error


def _stop_at_questions(interview: Interview) -> None:
    if questions := interview.unanswered:
        more = [f"… and {len(questions) - QUESTIONS_SHOWN} more."] if len(questions) > QUESTIONS_SHOWN else []
        lines = ["Nothing was imported, since the file leaves something open.", *map(_ask, questions[:QUESTIONS_SHOWN])]
        raise CommandError("\n".join(lines + more))


def _kept(games: list[ReadGame], left_out: list[int]) -> dict[int, ReadGame]:
    """By their numbers in the file."""
    if wrong := [number for number in left_out if not 1 <= number <= len(games)]:
        raise CommandError(f"--leave-out {wrong[0]}: the file's games are numbered from 1 to {len(games)}.")
    return {number: game for number, game in enumerate(games, start=1) if number not in left_out}


def _ask(question: Question) -> str:
    """The question, with the flag for each answer."""
    if not question.choices:
        return f"{question.text}\n  --date YYYY-MM-DD"
    lines = [question.text]
    for value, label in question.choices.items():
        lines.append(f"  {_flag(question.key, value)}  ({label})")
    return "\n".join(lines)


def _flag(key: str, value: str) -> str:
    kind, _, name = key.partition(":")
    if key in (GAME, DATE_ORDER):
        return f"--{key} {shlex.quote(value)}"
    if kind == "correction":
        return f"--corrections {value}, or for this game alone --answer {shlex.quote(f'{key}={value}')}"
    return (
        f"--column {shlex.quote(f'{name}={value}')}"
        if kind == "column"
        else f"--answer {shlex.quote(f'{key}={value}')}"
    )


def _columns(interview: Interview) -> list[dict[str, str]]:
    """The role of each column by its heading or letter, for every layout in the file."""
    tables = (table for sheet in interview.sheets for table in sheet.tables)
    layouts = dict.fromkeys(
        tuple((column.index, column.title, column.role) for column in table.columns) for table in tables
    )
    return [
        {title or Place(column=index + 1).letters: role.value for index, title, role in layout}
        for layout in list(layouts)[:LAYOUTS_SHOWN]
    ]


def _about_the_file(columns: list[dict[str, str]], encoding: str) -> Iterator[str]:
    for layout in columns:
        yield f"Columns: {', '.join(f'{excerpt(name)}={role}' for name, role in layout.items())}"
    if encoding in ("cp1252", "mac_roman"):
        yield f"Read as {encoding}. If a name looks wrong, give --encoding."


def _listed(games: dict[int, ReadGame]) -> Iterator[str]:
    for number, game in islice(games.items(), GAMES_SHOWN):
        totals = zip(game.seats, game.totals, strict=True)
        scores = ", ".join(seat.name if total is None else f"{seat.name} {total}" for seat, total in totals)
        won = f"; won by {' and '.join(game.winners)}" if game.winners else ""
        yield f"{number:>2}. {game.day.year if game.when.year_only else game.day}  {game.game_type.name}: {scores}{won}"
    if len(games) > GAMES_SHOWN:
        yield f"… and {len(games) - GAMES_SHOWN} more"


def _result(counts: dict[str, int], games: int, *, dry_run: bool) -> str:
    corrected = f"; {counts['corrected']} {'to correct' if dry_run else 'corrected'}" if counts["corrected"] else ""
    added = f"{'Would add' if dry_run else 'Added'} {counts['added']} of {games} games"
    return f"{added}{corrected}; {counts['duplicates']} already in the score book."
