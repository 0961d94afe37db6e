"""Damaged files are read or refused, never a crash, and what is read can be stored. KORTKVELD_FUZZ sets how many."""

import io
import json
import os
import re
import zipfile

from django.db import transaction
from hypothesis import given, note, settings
from hypothesis import strategies as st

from games.bots.selfplay import play_game
from games.ledger.sheets.exporting import export
from games.ledger.sheets.reading import Unreadable
from games.ledger.sheets.services import import_games
from games.ledger.sheets.writing import FORMATS
from tests.sheets import test_layouts
from tests.sheets.files import EXPECTED, GIVEN, SAMPLES, interviewed, read
from tests.sheets.test_logs import LOGS
from tests.sheets.test_round_sheets import SHEETS

RUNS = int(os.environ.get("KORTKVELD_FUZZ", "300"))
PIECES = [
    *(b"", b"0", b"1", b"-", b"x", b"-5", b"13", b"2025", b"9" * 30, b"1e99", b"NaN", b"\0", b"\xff", b'"', b"=A1"),
    *(b"\n", b"\n\n", b";", b",", b"\t", b"Sum", b"Dato", b"Runde", b"Navn", b"Spill", b"Vinner", b"Ada", b"%s"),
    *(b"athlete", b"2 korte", b"01/02/03", b"31.02.2025", b"0000-00-00", "²".encode(), "٣".encode(), "İ".encode()),
]
VALUES = [
    None,
    True,
    0,
    -1,
    1,
    10**30,
    1.5,
    float("nan"),
    "",
    "x",
    "\0",
    "\ud800",
    "%d",
    [],
    [[]],
    {},
    {"a": 1},
    "0001-01-01",
]


def pick(draw, choices):
    """Cheaper than `sampled_from` for a list that is used once."""
    return choices[draw(st.integers(0, len(choices) - 1))]


def damaged_text(draw, data):
    tokens = re.split(rb"([,;\t\n<>\"])", data)
    for _ in range(pick(draw, [1, 1, 1, 2, 3, 5])):
        start = draw(st.integers(0, len(tokens)))
        if pick(draw, [False, False, True]):
            replacement = tokens[draw(st.integers(0, len(tokens))) :][:9]
        else:
            replacement = [pick(draw, PIECES)]
        tokens[start : start + pick(draw, [0, 1, 1, 1, 6])] = replacement
    return b"".join(tokens)


def damaged_json(draw, data):
    node = root = json.loads(data)
    while True:
        key = pick(draw, list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or not node[key] or draw(st.integers(0, 6)) == 6:
            break
        node = node[key]
    if draw(st.integers(0, 4)) == 4:
        del node[key]
    else:
        node[key] = pick(draw, VALUES)
    return json.dumps(root).encode()


def damaged_workbook(draw, data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        victim = pick(draw, [*["xl/worksheets/sheet1.xml"] * 9, *old.namelist()])
        for member in old.infolist():
            content = old.read(member)
            new.writestr(member, damaged_text(draw, content) if member.filename == victim else content)
    return file.getvalue()


def damaged(draw, data):
    if data.startswith(b"PK"):
        return pick(draw, [damaged_workbook, damaged_text])(draw, data)
    return pick(draw, [*[damaged_json] * 9, damaged_text] if data.startswith(b"{") else [damaged_text])(draw, data)


def test_damaged_files(berg, lund):
    for name in ("bg-stats.json", "norwegian-excel.csv"):
        import_games(lund.family, "", read((SAMPLES / name).read_bytes()))
    record = play_game("athlete", ["easy", "normal"], 1, options={"medals": 1}, players=["Ada", "Bo"]).to_json()
    corpus = [text.encode() for text in [*SHEETS.values(), *LOGS.values()]]
    for kind in (test_layouts.LOGS, test_layouts.SHEETS, test_layouts.EVENINGS):
        corpus += [text.encode() for text in kind.values()]
    corpus += [(SAMPLES / name).read_bytes() for name in [*EXPECTED, *["bg-stats.json"] * 5]]
    corpus += [export(lund.family, file_format) for file_format in FORMATS] * 3 + [json.dumps(record).encode()]
    outcomes = {"read": 0, "refused": 0}
    corpus.sort(key=len)  # so that a failure shrinks towards the smallest file

    @st.composite
    def files(draw):
        return damaged(draw, pick(draw, corpus))

    @settings(max_examples=RUNS)
    @given(files(), st.sampled_from([*["kort-og-lang"] * 4, "athlete"]), st.integers(0, 9), st.data())
    def is_read_or_refused(file, game, tenth, data):
        try:
            games, interview = interviewed(file, GIVEN | {"game": game})
            if interview.unanswered:
                answers = {key: pick(data.draw, [*asked.choices] or [""]) for key, asked in interview.questions.items()}
                note(f"Answers: {answers}")
                games = interviewed(file, GIVEN | answers)[0]
            if tenth == 9 or file.startswith(b"{"):
                with transaction.atomic():
                    import_games(berg.family, "", games)
                    transaction.set_rollback(True)  # a failure must not depend on the files before it
            outcomes["read"] += 1
        except Unreadable as error:
            outcomes["refused"] += bool(str(error).encode())

    is_read_or_refused()
    assert min(outcomes.values()) > RUNS // 10
