"""A family's games as JSON, CSV or xlsx, in the shapes that `reading.own_json` and `reading.own_table` read back."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils import translation

from games.catalog import GAME_TYPES
from games.ledger.sheets.reading import ReadGame
from games.ledger.sheets.reading.own_json import FORMAT
from games.ledger.sheets.reading.own_table import ABSENT, AFTER_ROUNDS, BEFORE_ROUNDS, GAME_MARKS, escaped
from games.rules.reading import Json

Value = str | int | date | None
WIDTHS = {"Date": 12, "Game": 19, "Player": 16, "Went out": 16, "Notes": 30, "Game ID": 38}


def summary(game: ReadGame) -> Json:
    """A game as `import_scores --json` prints it."""
    return {
        "game": game.kind,
        "date": game.day.isoformat(),
        "players": [seat.name for seat in game.seats],
        "rounds": [played.scores for played in game.rounds],
        "totals": game.totals,
        "winners": game.winners,
    }


def as_json(family: str, games: Sequence[ReadGame]) -> bytes:
    """One game a line, which keeps thirty years both small and readable."""
    lines = ",\n".join(_dump(_game_json(game)) for game in games)
    return f'{{"format": "{FORMAT}", "family": {_dump(family)}, "games": [\n{lines}\n]}}\n'.encode()


def _game_json(game: ReadGame) -> Json:
    seats = [
        {"name": seat.name, "total": total, "place": place}
        | _present(given_total=seat.total, given_place=seat.place, counts=seat.counts)
        | _present(guest=seat.guest, computer=seat.bot_level)
        for seat, total, place in zip(game.seats, *game.results, strict=True)
    ]
    return (
        {"id": str(game.public_id), "game": game.kind, "date": game.day.isoformat(), "seats": seats}
        | {"rounds": [_present(contract=r.contract, scores=r.scores, out=r.out) for r in game.rounds]}
        | _present(house_rules=game.options, notes=game.notes, occasion=game.occasion, source_key=game.source_key)
        | _present(own_game=game.own and game.own.to_json())
        | dict.fromkeys(_game_marks(game), True)
    )


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value or type(value) is int}


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _game_marks(game: ReadGame) -> list[str]:
    facts = (game.short, game.when.year_only, game.with_hints, game.with_stand_in)
    return [mark for mark, holds in zip(GAME_MARKS, facts, strict=True) if holds]


def as_csv(family: str, games: Sequence[ReadGame]) -> bytes:
    """With semicolons and a byte-order mark, as a Nordic Excel expects. A `sep=` line would make it ignore the mark."""
    text = io.StringIO()
    rows = ([escaped(value) if isinstance(value, str) else value for value in row] for row in _rows(games))
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(family: str, games: Sequence[ReadGame]) -> bytes:
    # openpyxl is large, so a server loads it only when someone asks for a workbook.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    book.properties.title = family
    sheet = book.create_sheet("Games")
    sheet.freeze_panes = "D2"
    rows = _rows(games)
    header = [_text_cell(sheet, str(title)) for title in next(rows)]
    for column, cell in enumerate(header, start=1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = WIDTHS.get(cell.value, len(cell.value) + 6)
    # openpyxl declares a streamed sheet's size only if it is told, and reads a sheet without one twice over.
    size = f"A1:{get_column_letter(len(header))}{1 + sum(len(game.seats) for game in games)}"
    sheet.calculate_dimension = lambda: size
    sheet.auto_filter.ref = size
    sheet.append(header)
    for row in rows:
        sheet.append([_text_cell(sheet, value) if isinstance(value, str) else value for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _text_cell(sheet: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if not text:
        return None
    cell = WriteOnlyCell(sheet, text)
    if cell.data_type != "s" or text[0] in "+-@":  # openpyxl takes "=1+1" for a formula
        cell.data_type, cell.quotePrefix = "s", True
    return cell


def _rows(games: Sequence[ReadGame]) -> Iterator[list[Value]]:
    with translation.override(None):  # in English, like the headings
        names = {kind: str(game.name) for kind, game in GAME_TYPES.items()}
    width = max([*(game.importing.full_sheet for game in GAME_TYPES.values()), *(len(game.rounds) for game in games)])
    yield [*BEFORE_ROUNDS, *(f"R{number}" for number in range(1, width + 1)), *AFTER_ROUNDS]
    for game in games:
        numbers = [played.contract or 0 for played in game.rounds]
        usual = not any(numbers) or numbers == list(range(1, len(numbers) + 1))
        for index, (seat, total, place) in enumerate(zip(game.seats, *game.results, strict=True)):
            scores = [ABSENT if played.scores[index] is None else played.scores[index] for played in game.rounds]
            marks = _game_marks(game) + list(_present(guest=seat.guest, given_total=seat.total, given_place=seat.place))
            yield [
                *(game.day, names.get(game.kind, game.kind), seat.name, place, total),
                *scores,
                *[None] * (width - len(scores)),
                " ".join(f"R{number}" for number, played in enumerate(game.rounds, 1) if played.out == index),
                None if index else game.notes,
                game.occasion,
                " ".join(marks),
                _dump(game.options) if game.options else None,
                None if usual else " ".join(f"C{number}" for number in numbers),
                seat.bot_level,
                _dump(seat.counts) if seat.counts else None,
                index + 1,
                str(game.public_id),
                None if index else game.source_key,
                _dump(game.own.to_json()) if game.own and not index else None,
            ]


class Format(NamedTuple):
    write: Callable[[str, Sequence[ReadGame]], bytes]
    content_type: str


FORMATS = {
    "json": Format(as_json, "application/json"),
    "csv": Format(as_csv, "text/csv; charset=utf-8"),
    "xlsx": Format(as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
