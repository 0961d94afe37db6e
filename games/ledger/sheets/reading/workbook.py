"""An xlsx workbook as one grid for each sheet."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from typing import Any

import openpyxl
from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.errors import Unreadable, too_many
from games.ledger.sheets.reading.grid import CellBudget, Grid, Place
from games.ledger.sheets.reading.interview import Interview


def grids_from_workbook(data: bytes, interview: Interview) -> list[Grid]:
    try:
        _check_size(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no scores
            return _grids(data, interview)
    except Unreadable:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each fail in many ways of their own
        raise Unreadable(_("The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.")) from error


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
        if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
            raise too_many(_("MB when unzipped"), limits.UNZIPPED_BYTES // limits.MEGABYTE)
        if sum("worksheets/sheet" in name for name in archive.namelist()) > limits.WORKSHEETS:
            raise too_many(_("sheets"), limits.WORKSHEETS)


def _grids(data: bytes, interview: Interview) -> list[Grid]:
    budget, grids = CellBudget(), []
    with closing(_open(data, results=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                rows = ([_text(value) for value in row] for row in _rows(sheet, values_only=True))
                grids.append(Grid(budget.collect(rows), sheet.title))
            else:
                interview.warn(_("The sheet is hidden, and was left out."), Place(sheet.title))
    if with_formulas := [grid for grid in grids if any(text.startswith("=") for row in grid.rows for text in row)]:
        with closing(_open(data, results=True)) as book:
            for grid in with_formulas:
                _fill_in_results(grid, book[grid.name])
    return grids


def _fill_in_results(grid: Grid, sheet: Any) -> None:
    """Replace each formula with its saved result. One without a result stays, so that it is never read as a blank."""
    for texts, cells in zip(grid.rows, _rows(sheet, values_only=False), strict=False):
        for index, (text, cell) in enumerate(zip(texts, cells, strict=False)):
            if text.startswith("=") and (cell.value is not None or cell.data_type == "str"):
                texts[index] = _text(cell.value)


def _open(data: bytes, *, results: bool) -> openpyxl.Workbook:
    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)


def _rows(sheet: Any, *, values_only: bool) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs declare a size that would cut the sheet short
    yield from sheet.iter_rows(values_only=values_only)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if hasattr(value, "ref"):  # an array formula
        return "=…"
    return str(value)[: limits.NOTE_LENGTH]
