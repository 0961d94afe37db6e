"""Damaged files are read or refused, never a crash, and what is read can be stored. KORTKVELD_FUZZ sets how many."""

import io
import json
import os
import re
import zipfile
from random import Random

from games.bots.selfplay import play_game
from games.ledger.sheets.exporting import export
from games.ledger.sheets.reading import Unreadable
from games.ledger.sheets.services import import_games
from games.ledger.sheets.writing import FORMATS
from tests.sheets.files import EXPECTED, GIVEN, SAMPLES, interviewed, read
from tests.sheets.test_logs import LOGS
from tests.sheets.test_round_sheets import SHEETS

RUNS = int(os.environ.get("KORTKVELD_FUZZ", "1000"))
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


def damaged_text(random, data):
    tokens = re.split(rb"([,;\t\n<>\"])", data)
    for _ in range(random.randint(1, 5)):
        start = random.randrange(len(tokens) + 1)
        other = random.randrange(len(tokens) + 1)
        replacement = random.choice([[random.choice(PIECES)], [random.choice(PIECES)], tokens[other : other + 9]])
        tokens[start : start + random.choice([0, 1, 1, 1, 6])] = replacement
    return b"".join(tokens)


def damaged_json(random, data):
    node = root = json.loads(data)
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or not node[key] or random.random() < 0.15:
            break
        node = node[key]
    if random.random() < 0.2:
        del node[key]
    else:
        node[key] = random.choice(VALUES)
    return json.dumps(root).encode()


def damaged_workbook(random, data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        victim = random.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in old.namelist():
            new.writestr(name, damaged_text(random, old.read(name)) if name == victim else old.read(name))
    return file.getvalue()


def damaged(random, data):
    if data.startswith(b"PK"):
        return random.choice([damaged_workbook, damaged_text])(random, data)
    return (damaged_json if data.startswith(b"{") and random.random() < 0.9 else damaged_text)(random, data)


def test_damaged_files(berg, lund):
    for name in ("bg-stats.json", "norwegian-excel.csv"):
        import_games(lund.family, "", read((SAMPLES / name).read_bytes()))
    record = play_game("athlete", ["easy", "normal"], 1, options={"medals": 1}, players=["Ada", "Bo"]).to_json()
    corpus = [text.encode() for text in [*SHEETS.values(), *LOGS.values()]]
    corpus += [(SAMPLES / name).read_bytes() for name in [*EXPECTED, *["bg-stats.json"] * 5]]
    corpus += [export(lund.family, file_format) for file_format in FORMATS] * 3 + [json.dumps(record).encode()]
    outcomes = {"read": 0, "refused": 0}
    for seed in range(RUNS):
        random = Random(seed)
        data = damaged(random, random.choice(corpus))
        try:
            games, interview = interviewed(data, GIVEN | {"game": random.choice(["athlete", *["kort-og-lang"] * 4])})
            answers = {key: random.choice([*asked.choices] or [""]) for key, asked in interview.questions.items()}
            games = interviewed(data, GIVEN | answers)[0] if interview.unanswered else games
            if seed % 10 == 0 or data.startswith(b"{"):
                import_games(berg.family, "", games)
            outcomes["read"] += 1
        except Unreadable as error:
            outcomes["refused"] += bool(str(error).encode())
        except Exception as error:
            error.add_note(f"Seed {seed}: {data[:600]!r}")
            raise
    assert min(outcomes.values()) > RUNS // 10
