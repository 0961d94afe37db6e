"""Score files for tests, and short ways to read them."""

import io
import json
from datetime import date
from pathlib import Path
from textwrap import dedent

import openpyxl
import pytest

from games.ledger.sheets.reading import Interview, Unreadable, read_file
from games.ledger.sheets.writing import summary

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
TODAY = date(2026, 6, 1)
GIVEN = {"game": "kort-og-lang", "date": "2025-07-05"}


def as_bytes(file):
    return file if isinstance(file, bytes) else dedent(file).removeprefix("\n").encode()


def interviewed(file, answers=GIVEN, **known):
    interview = Interview(TODAY, answers, **known)
    return read_file(as_bytes(file), interview), interview


def read(file, answers=GIVEN):
    """The file's games, which must leave no question open."""
    games, interview = interviewed(file, answers)
    assert not interview.unanswered, interview.unanswered
    return games


def summaries(file, answers=GIVEN):
    return json.loads(json.dumps([summary(game) for game in read(file, answers)]))


def results(file, answers=GIVEN):
    """Each game as its date and its totals by name."""
    return [
        (game["date"], dict(zip(game["players"], game["totals"], strict=True))) for game in summaries(file, answers)
    ]


def question(file, answers=GIVEN):
    (only,) = interviewed(file, answers)[1].unanswered
    return only


def refusal(file, answers=GIVEN):
    with pytest.raises(Unreadable) as raised:
        interviewed(file, answers)
    return str(raised.value)


def workbook(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
