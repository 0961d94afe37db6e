"""Turning a table that has its players in rows."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.cells import is_name
from games.ledger.sheets.reading.errors import too_many
from games.ledger.sheets.reading.layout import Line, Table, take_captions
from games.ledger.sheets.reading.text import name_key
from games.ledger.sheets.reading.words import Heading, heading

_SAME_FOR_A_GAME = (Heading.DATE, Heading.YEAR, Heading.GAME)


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
