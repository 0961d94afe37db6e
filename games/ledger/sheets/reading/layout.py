"""Finding the tables on a sheet. One with its players in rows is turned, so that players are always columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.cells import is_name, is_score, round_label
from games.ledger.sheets.reading.dates import looks_like_date
from games.ledger.sheets.reading.errors import too_many
from games.ledger.sheets.reading.grid import Grid, Place
from games.ledger.sheets.reading.text import name_key, tidy
from games.ledger.sheets.reading.words import Heading, game_named, heading

_SAME_FOR_A_GAME = (Heading.DATE, Heading.YEAR, Heading.GAME)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: list[str]
    after_gap: bool = False

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def has_scores(self) -> bool:
        return any(map(is_score, self.cells))

    @property
    def names(self) -> set[str]:
        return {name_key(text) for text in self.cells if is_name(text)}


@dataclass
class Table:
    sheet: str
    header: Line
    lines: list[Line] = field(default_factory=list)
    captions: list[Line] = field(default_factory=list)
    name_column: int | None = None
    """Where the names stand in a table with its players in rows, until it is turned."""
    rows: list[int] | None = None
    """In a turned table, the row of the file that each column came from."""

    def place(self, line: Line, index: int | None = None) -> Place:
        if self.rows is None:
            return Place(self.sheet, line.number, 0 if index is None else index + 1)
        return Place(self.sheet, 0 if index is None else self.rows[index], line.number)

    @property
    def where(self) -> Place:
        return Place(self.sheet, self.header.number if self.rows is None else self.rows[1])


def lines_of(grid: Grid) -> list[Line]:
    lines: list[Line] = []
    for number, row in enumerate(grid.rows, start=1):
        if any(cells := [tidy(text) for text in row]):
            lines.append(Line(number, cells, after_gap=bool(lines) and lines[-1].number < number - 1))
    return lines


def tables_in(sheet: str, lines: list[Line]) -> list[Table]:
    """The tables with scores. Whatever stands above the first one is among its captions."""
    tables: list[Table] = []
    above: list[Line] = []
    for index, line in enumerate(lines):
        current = tables[-1] if tables else None
        body = current.lines if current else above
        name_column = _heads_rows(line, lines[index + 1 : index + 3], current)
        if name_column is None and not _heads_columns(lines, index, current):
            body.append(line)
        elif current and _continues(current, line, lines[index + 1]):
            continue
        else:
            captions = take_captions(body, line) if current else above
            tables.append(Table(sheet, line, captions=captions, name_column=name_column))
    return tables or list(_without_header(sheet, lines))


def take_captions(body: list[Line], following: Line) -> list[Line]:
    """Remove and return the text at the end of `body` that belongs to what follows: all after the first gap."""
    start = len(body)
    while start and not body[start - 1].has_scores and not _is_footer(body[start - 1]):
        start -= 1
    trailing = [*body[start:], following]
    start += next((index for index, line in enumerate(trailing) if line.after_gap), 0)
    captions, body[start:] = body[start:], []
    return captions


def _is_footer(line: Line) -> bool:
    first = next(filter(None, line.cells), "")
    if heading(first) in (Heading.WINNER, Heading.TOTAL, Heading.PLACE):
        return True
    return round_label(first) is not None and not game_named(first)


def _heads_columns(lines: list[Line], index: int, current: Table | None) -> bool:
    """Whether the line names the players of the scores below it."""
    line = lines[index]
    if any(is_score(text) and not is_name(text) for text in line.cells) or sum(map(is_name, line.cells)) < 2:
        return False
    for below in lines[index + 1 : index + 15]:
        if below.has_scores:
            break
        if len(below.names) >= len(line.names) and not _is_footer(below):
            return False  # this was a title in several cells
    else:
        return False
    if current is None:
        return True
    if not current.lines or _is_footer(line):
        return False
    if len(line.names & current.header.names) >= 2:
        return True
    before = lines[index - 1]
    follows_an_end = not before.has_scores or any(heading(text) is Heading.TOTAL for text in before.cells)
    return (line.after_gap or follows_an_end) and not _heads_rows(below, lines[index + 2 : index + 4], None)


def _heads_rows(line: Line, below: list[Line], current: Table | None) -> int | None:
    """The column of names, if the line labels the rounds or games of players who have a row each."""
    if not below or not any(map(is_name, below[0].cells)):
        return None
    if (scored := next((row for row in below if row.has_scores), None)) is None:
        return None
    named = [index for index, text in enumerate(line.cells) if heading(text) is Heading.PLAYER]
    column = next(iter(named or (index for index, text in enumerate(below[0].cells) if is_name(text))), None)
    if column is None or not (is_name(below[0][column]) and is_name(scored[column])):
        return None
    if any(map(is_score, line.cells[: column + 1])):
        return None
    if current and not named and (any(map(looks_like_date, line.cells[:column])) or is_name(line[column])):
        return None
    right = [text for text in line.cells[column + 1 :] if text]
    numbers = [label.number if (label := round_label(text)) else 0 for text in right if is_score(text)]
    if numbers and (0 in numbers or (numbers[0] > 3 and not named) or any(a >= b for a, b in pairwise(numbers))):
        return None
    labels = sum(map(_labels_scores, right))
    return column if labels > sum(is_name(text) and not _labels_scores(text) for text in right) else None


def _labels_scores(text: str) -> bool:
    if round_label(text) or looks_like_date(text) or heading(text) in (Heading.TOTAL, Heading.POINTS):
        return True
    return heading(text.rstrip("0123456789 ")) is Heading.GAME and text[-1].isdigit()


def _continues(table: Table, header: Line, first: Line) -> bool:
    """Whether the header is only repeated, as after a page break, with the rounds going on below it."""
    label = round_label(next(filter(None, first.cells), ""))
    last = round_label(next(filter(None, table.lines[-1].cells), "")) if table.lines else None
    corner = next(filter(None, header.cells))
    same = header.cells == table.header.cells and not is_name(corner)
    return bool(same and label and last and label.number > last.number)


def _without_header(sheet: str, lines: list[Line]) -> Iterator[Table]:
    """Rows that each begin with a name need no header."""
    scored = [line for line in lines if sum(map(is_score, line.cells)) >= 2]
    if len(scored) < 2:
        return
    column = next(index for index, text in enumerate(scored[0].cells) if text)
    if all(is_name(line[column]) for line in scored):
        start = lines.index(scored[0])
        yield Table(sheet, Line(scored[0].number, []), lines[start:], lines[:start], name_column=column)


def turned(table: Table) -> Iterator[Table]:
    """The table with its players as columns: one table for each game, where several share the header."""
    if table.name_column is None:
        yield table
        return
    captions = table.captions
    groups = _groups(table, table.name_column)
    for index, group in enumerate(groups):
        following = take_captions(group, groups[index + 1][0]) if index + 1 < len(groups) else []
        yield _turn(table, table.name_column, group, captions)
        captions = following


def _groups(table: Table, column: int) -> list[list[Line]]:
    """A new date or game starts a group. If names come back, so does a blank row or a title."""
    keys = [index for index, text in enumerate(table.header.cells) if heading(text) in _SAME_FOR_A_GAME]
    keys = [index for index in keys if index != column]
    names = [name_key(line[column]) for line in table.lines if line.has_scores]
    names_return = len(set(names)) < len(names)
    groups: list[list[Line]] = [[]]
    known: dict[int, str] = {}
    previous = None
    for line in table.lines:
        if line.has_scores:
            changed = any(line[index] not in ("", known.get(index, line[index])) for index in keys)
            apart = previous is not None and line.number > previous.number + 1
            if changed or (names_return and apart):
                groups.append([])
            known |= {index: line[index] for index in keys if line[index]}
            previous = line
        groups[-1].append(line)
    return groups


def _turn(table: Table, column: int, lines: list[Line], captions: list[Line]) -> Table:
    rows = [table.header, *(line for line in lines if line.has_scores or _is_player(line, column))]
    if len(rows) > limits.COLUMNS:
        raise too_many(_("names"), limits.NAMES)
    kept = {line.number for line in rows}
    width = max(len(line.cells) for line in rows)
    columns = [Line(index + 1, [line[index] for line in rows]) for index in range(width)]
    header = Line(column + 1, ["Round", *columns[column].cells[1:]])
    corner = [Line(table.header.number, [table.header[column]])]
    # Left of the names a number is a rank or a seat, never a score.
    left = [line for line in columns[:column] if heading(line[0]) in (*_SAME_FOR_A_GAME, Heading.NOTES)]
    return Table(
        table.sheet,
        header,
        [line for line in [*left, *columns[column + 1 :]] if any(line.cells)],
        [*captions, *corner, *(line for line in lines if line.number not in kept)],
        rows=[line.number for line in rows] + [table.header.number],
    )


def _is_player(line: Line, column: int) -> bool:
    """A row without scores is still a player's if it holds a name and stands with the others."""
    return not line.after_gap and is_name(line[column]) and len(line[column].split()) <= 2 and ":" not in line[column]
