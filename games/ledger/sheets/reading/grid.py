"""Cells, whether they came as CSV, as pasted text or from a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.errors import Unreadable, too_many
from games.ledger.sheets.reading.text import is_dash, whole_number

_SEPARATORS = "\t;,|"
# An export's house rules, whose numbers and commas would pass for scores.
_JSON_CELL = re.compile(r'"\{(?:[^"]++|"")*+"?')
_SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t ]*(?=[\r\n])', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Place:
    """Where in the file, counted from 1 as a spreadsheet shows it."""

    sheet: str = ""
    row: int = 0
    column: int = 0
    path: str = ""
    """In a JSON file, such as `plays[3]`."""

    def __str__(self) -> str:
        if self.path:
            return self.path
        parts = [
            _("sheet “%(name)s”") % {"name": self.sheet} if self.sheet else "",
            _("row %(number)d") % {"number": self.row} if self.row else "",
            _("column %(letter)s") % {"letter": self.letters} if self.column else "",
        ]
        text = ", ".join(filter(None, parts))
        return text[:1].upper() + text[1:]

    def __bool__(self) -> bool:
        return bool(self.sheet or self.row or self.column or self.path)

    @property
    def letters(self) -> str:
        """The column as a spreadsheet names it: A to Z, then AA."""
        letters, number = "", self.column
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return letters

    @property
    def key(self) -> str:
        """A name for a question about this place, the same in every language."""
        cell = f"{self.letters}{self.row or ''}"
        return f"{self.sheet}!{cell}" if self.sheet else cell or self.path


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    name: str = ""


class CellBudget:
    """Counts rows and cells as they are read, so that an oversized file is refused before it fills the memory."""

    def __init__(self) -> None:
        self.rows = self.cells = 0
        self._texts: dict[str, str] = {}

    def collect(self, rows: Iterable[Sequence[str]]) -> list[list[str]]:
        collected: list[list[str]] = []
        width = 0
        for row in rows:
            size = len(row)
            if size > limits.COLUMNS:
                if any(row[limits.COLUMNS :]):
                    raise too_many(_("columns"), limits.COLUMNS)
                row = row[: limits.COLUMNS]
            # A history repeats a few hundred texts a million times; one copy of each is enough.
            cells = list(map(self._texts.setdefault, row, row))
            while cells and not cells[-1]:
                cells.pop()
            # A short row costs a reader as much as the widest, so the whole rectangle counts.
            if size > width and len(cells) > width:
                self.cells, width = self.cells + (len(cells) - width) * len(collected), len(cells)
            self.rows, self.cells = self.rows + 1, self.cells + (size if size > width else width)
            if self.rows > limits.ROWS:
                raise too_many(_("rows"), limits.ROWS)
            if self.cells > limits.CELLS:
                raise too_many(_("cells"), limits.CELLS)
            collected.append(cells)
        return collected


def grid_from_text(text: str) -> Grid:
    if declared := _SEP_LINE.match(text):
        # A spreadsheet hides this line, so rows are counted without it.
        separator, text = declared[1], text[declared.end() :].removeprefix("\r").removeprefix("\n")
    else:
        sample = _JSON_CELL.sub("", text[:20_000])
        separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
        if not _fit(sample, separator)[0] and any(len(_spaced(line)[1]) > 1 for line in sample.splitlines()):
            return Grid(CellBudget().collect(_spaced_rows(text)))
    if text.count(separator) > limits.CELLS:
        raise too_many(_("cells"), limits.CELLS)
    return Grid(CellBudget().collect(_rows(text, separator)))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    line, text = 1, _with_quotes_escaped(text, separator) if '"' in text else text
    try:
        # Strict, or a stray quote would swallow the rest of the file into one cell.
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
        for row in reader:
            yield row
            line += 1
    except (csv.Error, ValueError) as error:
        problem = _('A quotation mark (") is not closed where it should be, or a cell is far too long.')
        raise Unreadable(problem, Place(row=line)) from error


def _with_quotes_escaped(text: str, separator: str) -> str:
    """A spreadsheet copies the cell `"Kongen" vant` as it stands, though in CSV a quote at the start encloses it."""
    end = re.escape(separator) + r"\r\n"
    cell = re.compile(rf'(?<![^{end}]) *+(?:("(?:[^"]++|"")*+") *(?![^{end}])|("[^"{end}]*+"[^{end}]++))')
    return cell.sub(lambda found: found[1] or '"{}"'.format(found[2].replace('"', '""')), text)


def _spaced(line: str) -> tuple[list[str], list[str]]:
    """The words at the start of a line, and the scores at its end."""
    words = line.split(maxsplit=limits.COLUMNS)
    scores = [*takewhile(lambda word: whole_number(word) is not None or is_dash(word) or word == "x", reversed(words))]
    return words[: len(words) - len(scores)], scores[::-1]


def _spaced_rows(text: str) -> Iterator[list[str]]:
    """Scores typed with spaces between them. With no empty cells to go by, every row must be whole."""
    lines, width = [*re.split(r"\r\n?|\n", text, maxsplit=limits.ROWS), ""], 0
    filled = [number for number, line in enumerate(lines) if line.strip()]
    below = dict(pairwise(filled))
    for number, line in enumerate(lines):
        (words, scores), (label, under) = _spaced(line), _spaced(lines[below.get(number, -1)])
        if len(scores) > 1:
            width = width or len(scores)
            cells = [" ".join(words), *scores]
            is_whole = len(scores) == width or (bool(words) and len(scores) == width - 1)  # `Sum` for a number
        elif len(under) > 1 and len(words) > 1 and not scores:
            aligned, width = re.split(r"\s{2,}", line.strip()), len(under)
            cells = aligned if len(aligned) >= max(2, width - 1) else words
            is_whole = len(cells) <= width + bool(label)
        else:
            yield [line.strip()]
            cells, is_whole = (
                [],
                not width or sum(whole_number(word) is not None for word in words + scores) <= bool(words),
            )
        if not is_whole:
            problem = _(
                "Spaces part the scores, and this row has too few or too many. Write 0 or - in every empty place."
            )
            raise Unreadable(problem, Place(row=number + 1))
        if cells:
            yield [""] * (width + 1 - len(cells)) + cells


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How well a separator cuts the text into scores. `csv.Sniffer` is misled by titles and decimal commas."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(csv.reader(io.StringIO(sample, newline=""), delimiter=separator), 100))
    split = [row for row in rows if len(row) > 1]
    return sum(whole_number(cell.strip(' "')) is not None for row in split for cell in row), len(split)
