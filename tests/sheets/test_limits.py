import io
import zipfile

import pytest

from games.ledger.sheets import limits
from tests.sheets.files import refusal, workbook


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_sheet_xml(xml):
    with zipfile.ZipFile(io.BytesIO(workbook({"A": [[1]]}))) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | {"xl/worksheets/sheet1.xml": xml})


FAR_ROW = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    '<row r="999999999"><c r="A999999999"><v>1</v></c></row></sheetData></worksheet>'
)
FILES = {
    "more than 25 MB": lambda: b"," * (limits.FILE_BYTES + 1),
    "MB when unzipped": lambda: with_sheet_xml(b" " * (limits.UNZIPPED_BYTES + 1)),
    "more than 250000 rows": lambda: with_sheet_xml(FAR_ROW),
    "more than 500 columns": lambda: b"a," * 600,
    "more than 4000000 cells": lambda: b"a," * 499 + b"\na" * 9000,
    "JSON objects": lambda: b'{"plays": [' + b"[]," * limits.JSON_OBJECTS,
    "nested more than": lambda: b'{"plays": ' + b"[" * 5000,
    "damaged": lambda: with_sheet_xml('<!DOCTYPE a [<!ENTITY b "c">]><worksheet>&b;</worksheet>'),
    "Save it as xlsx or CSV": lambda: zipped({"content.xml": ""}),
    "not text": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x90\x81",
}


@pytest.mark.parametrize("words", FILES)
def test_files_past_a_limit_are_refused(words):
    assert words in refusal(FILES[words]())


def test_the_number_of_games_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "GAMES", 5)
    assert "more than 5 games" in refusal("Dato;Ada;Bo\n" + "2025-01-01;200;300\n" * 6)
