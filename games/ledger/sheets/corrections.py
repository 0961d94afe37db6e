"""Knowing a sheet's game again after one of its cells was put right, so that it is corrected and not added twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Family
from accounts.names import fold
from games.ledger.models import Game, Participant, Status
from games.ledger.queries import sheets_of
from games.ledger.score_sheet import ScoreSheet
from games.ledger.sheets import limits, queries
from games.ledger.sheets.models import Import
from games.ledger.sheets.reading import Interview, ReadGame
from games.ledger.sheets.reading.text import name_key

ALL = "corrections"  # the answer for every game that has none of its own
CORRECT, ADD = "correct", "add"
MOST_COMPARED = 500
_Results = dict[int | None, tuple[int | None, int | None]]  # each player's total and place


@dataclass(frozen=True)
class Outcome:
    games: list[ReadGame]
    """Those that are not corrections."""
    corrections: list[tuple[Game, ReadGame]]


def sort_out(family: Family | None, games: list[ReadGame], read: Sequence[ReadGame], interview: Interview) -> Outcome:
    """Ask about each of `games` that may correct an earlier one. `read` is the whole file, with games left out."""
    corrections: list[tuple[Game, ReadGame]] = []
    put_off: list[ReadGame] = []
    for earlier, game, change in _candidates(family, games, read) if family else ():
        question = _("This looks like a game that was imported before, with one change: %(change)s. What is it?")
        choices = {CORRECT: _("The same game: correct the earlier one"), ADD: _("Another game: add it")}
        key = f"correction:{game.where.key}"
        if interview.answers.get(ALL) and key not in interview.answers:
            interview.answers = {**interview.answers, key: interview.answers[ALL]}
        if interview.ask(key, question % {"change": change}, choices, game.where) == ADD:
            continue
        if len(corrections) < limits.CORRECTIONS:
            corrections.append((earlier, game))
        else:
            put_off.append(game)
    if put_off:
        remark = _("One import corrects at most %(most)d games. Import the file again for the other %(count)d.")
        interview.warn(remark, most=limits.CORRECTIONS, count=len(put_off))
    taken = {id(game) for game in [*put_off, *(game for _earlier, game in corrections)]}
    return Outcome([game for game in games if id(game) not in taken], corrections)


def _candidates(
    family: Family, games: list[ReadGame], read: Sequence[ReadGame]
) -> Iterator[tuple[Game, ReadGame, str]]:
    """Each new game with an earlier one that is no longer in the file and differs by a cell, and that difference."""
    stored = Game.objects.filter(family=family, status=Status.FINISHED, source_key__startswith="sheet:")
    keys = {game.source_key for game in read}
    listed = list(stored.values_list("pk", "source_key", "kind", "played_on"))
    if not (gone := {pk: (kind, day) for pk, key, kind, day in listed if key not in keys}):
        return
    new = [game for game in queries.new_games(family, games) if game.source_key.startswith("sheet:")]
    players = {key: name.player.pk if name.player else None for key, name in queries.names_in(family, new).items()}
    earlier: defaultdict[int, _Results] = defaultdict(dict)
    for pk, player, total, place in Participant.objects.filter(game__in=stored).values_list(
        "game", "player", "total", "place"
    ):
        if pk in gone:
            earlier[pk][player] = total, place
    alike = defaultdict(list)
    for pk, (kind, day) in gone.items():
        for outline in _outlines(kind, day, earlier[pk]):
            alike[outline].append(pk)
    kinds, pairs = queries.stored_kinds(family), list[tuple[int, ReadGame]]()
    for game in new:
        seats = [players[name_key(seat.name)] for seat in game.seats if not seat.bot_level]
        results = dict(zip(seats, zip(*game.results, strict=True), strict=False))
        if None not in results and len(results) == len(game.seats) and len(pairs) < MOST_COMPARED:
            outlines = _outlines(kinds.get(fold(game.kind), ""), game.day, results)
            pairs += [
                (pk, game) for pk in dict.fromkeys(pk for outline in outlines for pk in alike.get(outline, ())[:3])
            ]
    if not pairs:
        return
    # Two games of different days often end alike. That they come from one sheet shows in the games around them.
    imports = dict(Import.games.through.objects.filter(game__in=stored).values_list("game_id", "import_id"))
    same_sheet = {imports.get(pk) for pk, *_facts in listed if pk not in gone}
    sheets = {sheet.game.pk: sheet for sheet in sheets_of(stored.filter(pk__in={pk for pk, _game in pairs}))}
    matched: set[int] = set()
    for pk, game in sorted(pairs, key=lambda pair: gone[pair[0]][1] != pair[1].day):
        is_telling = gone[pk][1] == game.day or imports.get(pk) in same_sheet or _is_unmistakable(game)
        if pk in sheets and id(game) not in matched and is_telling and (change := _change(sheets[pk], game, players)):
            matched.add(id(game))
            yield sheets.pop(pk).game, game, change


def _outlines(kind: str, day: date | None, results: _Results) -> Iterator[object]:
    """What stays the same when one player's score, or the date, is another."""
    told = {player: place if total is None else total for player, (total, place) in results.items()}
    for player in told:
        yield kind, day, frozenset((told | {player: None}).items())
    yield kind, frozenset(told.items())


def _is_unmistakable(game: ReadGame) -> bool:
    return len({score for played in game.rounds for score in played.scores}) > 5


def _change(sheet: ScoreSheet, game: ReadGame, players: dict[str, int | None]) -> str:
    """In words, if it is small enough. One cell in a column of running totals changes two rounds."""
    if len(sheet.scores) != len(game.rounds):
        return ""
    columns = {seat.player_id: column for column, seat in enumerate(sheet.participants)}
    changes = []
    for index, (seat, total, place) in enumerate(zip(game.seats, *game.results, strict=True)):
        if (column := columns.get(players[name_key(seat.name)])) is None:
            return ""
        was = sheet.participants[column]
        cells = [(row[column], played.scores[index]) for row, played in zip(sheet.scores, game.rounds, strict=True)]
        for old, new in cells or [(was.place, place) if total is None else (was.total, total)]:
            if old != new:
                changes.append(f"{seat.name} {_shown(old)} → {_shown(new)}")
    if sheet.game.played_on != game.day:
        days = (date_format(day) if day else "–" for day in (sheet.game.played_on, game.day))
        return "" if changes else " → ".join(days)
    if len(changes) > (2 if game.rounds else 1):
        return ""
    return ", ".join(changes) or _("the score book has it already")


def _shown(score: int | None) -> object:
    return "–" if score is None else score
