"""An xlsx workbook as one grid for each sheet, read as a stream so that every limit is met before memory is.

openpyxl builds whole rows and stylesheets first, and calamine a whole rectangle out to the farthest cell.
"""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from datetime import date
from string import digits
from xml.parsers import expat

from django.utils.translation import gettext as _
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from games.ledger.sheets import limits
from games.ledger.sheets.reading.errors import Unreadable, too_many
from games.ledger.sheets.reading.grid import CellBudget, Grid, Place
from games.ledger.sheets.reading.interview import Interview

Attributes = dict[str, str]

CHUNK = 64 * 1024
WIDEST_ROW = 16_384  # a spreadsheet's own limit
# Well above what any spreadsheet program writes.
LONGEST_TAG, DEEPEST_NESTING, MOST_NAMES = 16 * CHUNK, 10_000, 5_000


def grids_from_workbook(data: bytes, interview: Interview) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Workbook(archive).grids(interview)
    except Unreadable:
        raise
    except Exception as error:  # zipfile, zlib and the XML parser each fail in many ways of their own
        raise Unreadable(_("The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.")) from error


class _Part:
    """What listens to one XML file of the workbook. This one only lists the elements."""

    def __init__(self) -> None:
        self.elements: list[tuple[str, Attributes]] = []
        self.depth = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        self.depth += 1
        self.elements.append((_local(tag), attributes))
        if len(self.elements) > limits.STYLES:
            raise too_many(_("styles and settings"), limits.STYLES)

    def end(self, tag: str) -> None:
        self.depth -= 1

    def text(self, text: str) -> None:
        pass

    def all(self, tag: str) -> list[Attributes]:
        return [attributes for name, attributes in self.elements if name == tag]


class _Cells(_Part):
    """A sheet's cells, or the texts that the sheets share, which are written as a cell's own text is."""

    def __init__(self, book: "_Workbook") -> None:
        super().__init__()
        self.book = book
        self.rows: list[tuple[int, list[str]]] = []  # those finished, until they are taken
        self.row: list[str] = []
        self.number = self.column = 0
        self.cell: Attributes = {}
        self.value = self.formula = self.inside = ""
        self.has_formula = self.is_phonetic = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.depth += 1
        self.book.elements += 1
        self.inside = tag = _local(tag) if ":" in tag else tag
        if tag in ("c", "si"):
            self.cell, self.value, self.formula, self.has_formula = attributes, "", "", False
        elif tag == "row":
            self.number, self.column = int(attributes.get("r", self.number + 1)), 0
        elif tag == "f":
            self.has_formula = True
        elif tag == "rPh":
            self.is_phonetic = True

    def text(self, text: str) -> None:
        if self.inside in ("v", "t") and not self.is_phonetic:
            self.value = (self.value + text)[: limits.NOTE_LENGTH]
        elif self.inside == "f":
            self.formula = (self.formula + text)[: limits.NOTE_LENGTH]

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.inside, tag = "", _local(tag) if ":" in tag else tag
        if tag == "c":
            self._end_cell()
        elif tag == "row" and self.row:
            self.rows.append((self.number, self.row))
            self.row = []
        elif tag == "si":
            self.book.strings.append(unescape(self.value))
        elif tag == "rPh":
            self.is_phonetic = False

    def _end_cell(self) -> None:
        reference = self.cell.get("r")
        self.column = column_index_from_string(reference.rstrip(digits)) if reference else self.column + 1
        if self.column > WIDEST_ROW:
            raise too_many(_("columns"), limits.COLUMNS)
        if text := self._text():
            if self.column > limits.COLUMNS:
                raise too_many(_("columns"), limits.COLUMNS)
            self.row += [""] * (self.column - len(self.row))
            self.row[self.column - 1] = text

    def _text(self) -> str:
        kind, value = self.cell.get("t", "n"), self.value
        if not value:  # a formula without its saved result stays a formula, so that it is never read as a blank
            return f"={self.formula or '…'}" if self.has_formula and kind != "str" else ""
        if kind == "s":
            return self.book.strings[int(value)]
        if kind == "n" and int(self.cell.get("s", 0)) in self.book.date_styles:
            return self.book.day(float(value))
        if kind == "n":
            return value if value.isdigit() else str(float(value)).removesuffix(".0")
        if kind == "b":
            return str(value == "1").upper()
        return value[:10] if kind == "d" else unescape(value)


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
        if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
            raise too_many(_("MB when unzipped"), limits.UNZIPPED_BYTES // limits.MEGABYTE)
        self.archive, self.elements, self.unzipped = archive, 0, 0
        self.strings: list[str] = []
        self.date_styles: set[int] = set()
        main = next(path for kind, path in self._links("").values() if kind == "officeDocument")
        self.contents, self.links = self._whole(main), self._links(main)
        from_1904 = any(settings.get("date1904") in ("1", "true") for settings in self.contents.all("workbookPr"))
        self.epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        for kind, path in dict(self.links.values()).items():
            if kind == "styles":
                self.date_styles = _date_styles(self._whole(path))
            elif kind == "sharedStrings":
                self._whole(path, _Cells(self))

    def grids(self, interview: Interview) -> list[Grid]:
        if len(sheets := self.contents.all("sheet")) > limits.WORKSHEETS:
            raise too_many(_("sheets"), limits.WORKSHEETS)
        budget, grids = CellBudget(), []
        for sheet in sheets:
            kind, path = self.links[next(value for name, value in sheet.items() if name.endswith(":id"))]
            if sheet.get("state", "visible") != "visible":
                interview.warn(_("The sheet is hidden, and was left out."), Place(sheet["name"]))
            elif kind == "worksheet":
                grids.append(Grid(budget.collect(self._rows(path)), sheet["name"]))
        return grids

    def day(self, serial: float) -> str:
        try:
            moment = from_excel(serial, self.epoch)
        except (OverflowError, ValueError):
            return "#VALUE!"
        return moment.isoformat()[:10] if isinstance(moment, date) else str(moment)

    def _rows(self, path: str) -> Iterator[list[str]]:
        """Rows with nothing but formatting are not counted after the last one with a value."""
        cells, count = _Cells(self), 0
        for _chunk in self._parse(path, cells):
            for number, row in cells.rows:
                yield from ([] for _ in range(number - count - 1))
                yield row
                count = max(number, count + 1)
            cells.rows.clear()

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        """What kind of part each of a part's ids stands for, and where it is."""
        folder, name = posixpath.split(path)
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join("/", folder, link["Target"]))[1:],
            )
            for link in self._whole(posixpath.join(folder, "_rels", f"{name}.rels")).all("Relationship")
        }

    def _whole(self, path: str, part: _Part | None = None) -> _Part:
        part = part or _Part()
        for _chunk in self._parse(path, part):
            pass
        return part

    def _parse(self, path: str, part: _Part) -> Iterator[None]:
        """Pauses after each chunk, when the limits have been checked."""
        parser, fed = expat.ParserCreate(), 0
        parser.StartElementHandler, parser.EndElementHandler = part.start, part.end
        parser.CharacterDataHandler, parser.buffer_text = part.text, True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        with self.archive.open(path) as file:
            while chunk := file.read(CHUNK):
                parser.Parse(chunk, False)
                fed, self.unzipped = fed + len(chunk), self.unzipped + len(chunk)
                if self.elements > limits.WORKBOOK_ELEMENTS or self.unzipped > limits.UNZIPPED_BYTES:
                    raise too_many(_("cells"), limits.CELLS)
                is_odd = fed - parser.CurrentByteIndex > LONGEST_TAG or part.depth > DEEPEST_NESTING
                if is_odd or len(parser.intern) > MOST_NAMES:
                    raise ValueError("No spreadsheet program wrote this.")
                yield
        parser.Parse(b"", True)
        yield


def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


def _refuse_doctype(*declaration: object) -> None:
    raise ValueError("A doctype can declare entities, and a workbook has none.")


def _date_styles(styles: _Part) -> set[int]:
    """The numbers of the cell styles that show a number as a date."""
    formats = BUILTIN_FORMATS | {int(own["numFmtId"]): own.get("formatCode", "")[:255] for own in styles.all("numFmt")}
    dates = {number for number, code in formats.items() if is_date_format(code)}
    tags = [tag for tag, _attributes in styles.elements]
    of_cells = styles.elements[tags.index("cellXfs") :] if "cellXfs" in tags else []
    listed = (attributes for tag, attributes in of_cells if tag == "xf")
    return {number for number, style in enumerate(listed) if int(style.get("numFmtId", 0)) in dates}
