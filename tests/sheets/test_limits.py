import io
import os
import subprocess
import sys
import zipfile

import pytest
from django.conf import settings

from games.ledger.sheets import limits
from tests.sheets.files import refusal, summaries, workbook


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


GAME = {"Spill": [["Runde", "Ada", "Bo"], [1, 0, 12], [2, 30, 0]]}
SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"


def with_more(part, before, more):
    with zipfile.ZipFile(io.BytesIO(workbook(GAME))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert before in members[part]
    return zipped(members | {part: members[part].replace(before, more + before)})


@pytest.mark.parametrize("cell", ["A1048576", "XFD4", "XFD1048576"])
def test_a_formatted_blank_far_away_is_nothing(cell):
    row = f'<row r="{cell.lstrip("ADFX")}"><c r="{cell}" s="0"/></row>'
    assert summaries(with_more(SHEET, b"</sheetData>", row.encode()))[0]["totals"] == [30, 12]


@pytest.mark.parametrize(
    "more",
    [b"<a>" * 50_000, b'<row x="' + b"y" * 2_000_000 + b'"/>', b"".join(b"<a%d/>" % name for name in range(20_000))],
    ids=["nesting", "a long tag", "names"],
)
def test_xml_that_no_spreadsheet_writes_is_refused(more):
    assert "damaged" in refusal(with_more(SHEET, b"</sheetData>", more))


def capped(*arguments, data):
    """The command with 500 MB of memory and 30 seconds of the processor, which a new database takes most of."""
    limited = ["sh", "-c", 'ulimit -v 512000; ulimit -t 30; exec "$@"', "sh", sys.executable, "manage.py", *arguments]
    env = {"PATH": os.environ["PATH"], "KORTKVELD_DATA": str(data)}
    return subprocess.run(limited, cwd=settings.BASE_DIR, env=env, capture_output=True, text=True, check=False)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps to a cap on memory.")
def test_small_workbooks_that_swell_are_refused_by_a_process_with_little_memory(tmp_path):
    (row := tmp_path / "row").write_bytes(
        with_more(SHEET, b"</sheetData>", b"<row>" + b"<c/>" * 20_000_000 + b"</row>")
    )
    (styles := tmp_path / "styles").write_bytes(with_more(STYLES, b"</cellXfs>", b"<xf/>" * 19_000_000))
    for file, words in ((row, "more than 500 columns"), (styles, "styles and settings")):
        done = capped("import_scores", file, "--family", "Berg", "--dry-run", data=tmp_path / "data")
        assert (done.returncode, words in done.stderr) == (1, True), done.stderr


def test_the_number_of_games_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "GAMES", 5)
    assert "more than 5 games" in refusal("Dato;Ada;Bo\n" + "2025-01-01;200;300\n" * 6)
