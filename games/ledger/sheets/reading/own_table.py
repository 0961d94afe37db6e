"""Our own export as CSV or xlsx: a row for each seat. It may since have been sorted and saved by a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, takewhile

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.cells import no_score
from games.ledger.sheets.reading.dates import cell_date, not_a_date
from games.ledger.sheets.reading.errors import Unreadable, excerpt, wrong_total
from games.ledger.sheets.reading.grid import Grid, Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame
from games.ledger.sheets.reading.own_json import game_from_json
from games.ledger.sheets.reading.text import bare_words, tidy, whole_number
from games.ledger.sheets.reading.words import game_named
from games.rules.errors import Malformed
from games.rules.reading import Json, Node, parse_json

BEFORE_ROUNDS = ("Date", "Game", "Player", "Place", "Total")
AFTER_ROUNDS = (
    *("Went out", "Notes", "Occasion", "Marks", "House rules", "Contracts"),
    *("Computer", "Counts", "Seat", "Game ID", "Source key", "Own game"),
)
ABSENT = "absent"
GAME_MARKS = ("short", "year_only", "with_hints", "with_stand_in")
# Excel in another country cuts the line at other separators, so what follows one must be no formula either.
_CELL_START = r"(^|[,;\t\r\n])"
_FORMULA = re.compile(_CELL_START + r"""(?=[ "]*[=+\-@]|')""")
_ESCAPE = re.compile(_CELL_START + "'")


def escaped(text: str) -> str:
    """Text for a CSV cell, with an apostrophe before whatever a spreadsheet could run."""
    return _FORMULA.sub(r"\1'", text)


def is_export(grid: Grid) -> bool:
    return _header_row(grid) is not None


def _header_row(grid: Grid) -> int | None:
    wanted = {"game id", "seat", "player"}
    return next((index for index, row in enumerate(grid.rows[:20]) if wanted <= set(map(bare_words, row))), None)


@dataclass(frozen=True, slots=True)
class _Row:
    grid: Grid
    columns: dict[str, int]
    index: int

    def __getitem__(self, column: str) -> str:
        cells, position = self.grid.rows[self.index], self.columns.get(column, limits.COLUMNS)
        text = cells[position].strip() if position < len(cells) else ""
        return _ESCAPE.sub(r"\1", text) if "'" in text and not self.grid.name else text

    def texts(self, columns: list[str]) -> list[str]:
        cells = self.grid.rows[self.index]
        return [cells[at].strip() if at < len(cells) else "" for at in map(self.columns.__getitem__, columns)]

    def place(self, column: str = "") -> Place:
        return Place(self.grid.name, self.index + 1, self.columns.get(column, -1) + 1)

    def number(self, column: str) -> int | None:
        text = self[column]
        if (value := whole_number(text)) is None and text.casefold() not in ("", ABSENT):
            raise no_score(self["player"], text, self.place(column))
        return value

    @property
    def marks(self) -> list[str]:
        return self["marks"].casefold().split()


def games_from_export(grid: Grid, interview: Interview) -> Iterator[ReadGame]:
    header = _header_row(grid) or 0
    columns = {bare_words(title): position for position, title in enumerate(grid.rows[header])}
    games: dict[str, list[_Row]] = {}
    for index in range(header + 1, len(grid.rows)):
        row = _Row(grid, columns, index)
        if row["game id"] and bare_words(row["game id"]) != "game id":
            games.setdefault(row["game id"].lower(), []).append(row)
        elif row["player"] and not row["game id"]:
            raise Unreadable(_("The row has no game ID. Put new games on a sheet of their own."), row.place())
    for rows in games.values():
        rows.sort(key=lambda row: row.number("seat") or 0)
        try:
            yield _game(rows, interview)
        except Malformed as error:
            problem = _("The file is not as it should be: %(reason)s") % {"reason": error}
            raise Unreadable(problem, rows[0].place()) from error


def _game(rows: list[_Row], interview: Interview) -> ReadGame:
    first = rows[0]
    if [row.number("seat") for row in rows] != list(range(1, len(rows) + 1)):
        raise Unreadable(_("A row of this game is missing, or is here twice."), first.place())
    if (when := cell_date(first["date"], interview.today)) is None:
        raise not_a_date(first["date"], first.place("date"))
    fields = {
        "id": first["game id"],
        "game": game_named(first["game"]) or excerpt(first["game"]),
        "own_game": parse_json(first["own game"] or "null"),
        "date": interview.today.isoformat(),  # the written date is settled with the file's others
        "seats": [_seat(row) for row in rows],
        "rounds": _rounds(rows),
        "house_rules": parse_json(first["house rules"] or "{}"),
        "notes": first["notes"],
        "occasion": first["occasion"],
        "source_key": first["source key"],
        **{mark: mark in first.marks for mark in GAME_MARKS},
    }
    game = game_from_json(Node(fields, "game"), first.place())
    game.when = when.as_year() if game.when.year_only else when
    for row, total in zip(rows, game.totals, strict=True):
        if row.number("total") not in (None, total):
            raise wrong_total(row["player"], row["total"], total or 0, row.place("total"))
    return game


def _seat(row: _Row) -> Json:
    marks = row.marks
    return {
        "name": row["player"],
        "guest": "guest" in marks,
        "computer": row["computer"].casefold() or None,
        "given_total": row.number("total") if "given_total" in marks else None,
        "given_place": row.number("place") if "given_place" in marks else None,
        "counts": parse_json(row["counts"]) if row["counts"] else {},
    }


def _rounds(rows: list[_Row]) -> list[Json]:
    columns = list(takewhile(rows[0].columns.__contains__, (f"r{number}" for number in count(1))))
    written = takewhile(any, zip(*(row.texts(columns) for row in rows), strict=True))
    outs = {column: seat for seat, row in enumerate(rows) for column in tidy(row["went out"]).lower().split()}
    numbers = [int(number) for number in re.findall(r"\d\d?", rows[0]["contracts"])]
    return [
        {
            "contract": (numbers[index] or None) if index < len(numbers) else index + 1,
            "scores": scores
            if None not in (scores := list(map(whole_number, texts)))
            else [row.number(column) for row in rows],
            "out": outs.get(column),
        }
        for index, (column, texts) in enumerate(zip(columns, written, strict=False))
    ]
