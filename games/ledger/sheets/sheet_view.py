"""A page of the sheet itself, with the role of each row and column, as the preview shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator

from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import row_key
from games.ledger.sheets.reading.roles import Role
from games.ledger.sheets.reading.table import Column, Line, Sheet, Table

ROWS_A_PAGE = 30
COLUMNS_SHOWN = 60
MOST_SELECTS = 600  # a form may send a thousand fields


@dataclass(frozen=True)
class ShownCell:
    text: str
    role: str
    """Its column's."""
    is_at_fault: bool


@dataclass(frozen=True)
class ShownRow:
    number: int
    key: str
    role: Role
    cells: list[ShownCell]
    columns: list[tuple[str, Column | None]]
    """The letter and the column at each cell, above the first of a table's rows on the page."""


@dataclass(frozen=True)
class SheetPage:
    name: str
    rows: list[ShownRow]
    number: int
    pages: int


def sheet_page(sheets: Sequence[Sheet], wanted: str, at_fault: Place) -> SheetPage | None:
    """The page that was asked for, or else the one where the file was refused."""
    pages = [(sheet, start) for sheet in sheets for start in range(0, len(sheet.lines), ROWS_A_PAGE)]
    if not pages:
        return None
    reached = [
        number
        for number, (sheet, start) in enumerate(pages, start=1)
        if sheet.name == at_fault.sheet and (not start or sheet.lines[start].number <= at_fault.row)
    ]
    number = Paginator(pages, 1).get_page(wanted or max(reached, default=1)).number
    sheet, start = pages[number - 1]
    rows = _rows(sheet, sheet.lines[start : start + ROWS_A_PAGE], at_fault if sheet.name == at_fault.sheet else Place())
    return SheetPage(sheet.name, list(rows), number, len(pages))


def _rows(sheet: Sheet, lines: list[Line], at_fault: Place) -> Iterator[ShownRow]:
    # Tables side by side each have their own copy of a line.
    within: dict[int, list[tuple[Table, Line]]] = {line.number: [] for line in lines}
    for table in sheet.tables:
        for line in [table.header] * bool(table.header.cells) + table.lines:
            if line.number in within:
                within[line.number].append((table, line))
    width = min(max(len(line.cells) for line in lines), COLUMNS_SHOWN)
    headed: set[Table] = set()
    for line in lines:
        tables = {table for table, _copy in within[line.number]}
        columns = {column.index: column for table in tables for column in table.columns}
        role = next((copy.role for _table, copy in within[line.number] if copy.role is not Role.NOTE), line.role)
        cells = [
            ShownCell(
                excerpt(line[index]),
                columns[index].role if index in columns else "",
                (at_fault.row, at_fault.column) in ((line.number, index + 1), (line.number, 0)),
            )
            for index in range(width)
        ]
        is_first = not tables <= headed and len(headed) * width < MOST_SELECTS
        above = [(Place(column=index + 1).letters, columns.get(index)) for index in range(width) if is_first]
        headed |= tables
        yield ShownRow(line.number, row_key(sheet.name, line.number), role, cells, above)
