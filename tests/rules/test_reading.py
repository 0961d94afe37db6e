"""Whatever a file holds, the answer is a position, `illegal` or `malformed`."""

import copy
import json
from collections import Counter
from random import Random

import pytest

from games.rules.reading import MAX_NESTING
from games.rules.records import MAX_BYTES
from tests.rules.support import CASES, answer, encoded

MEDAL = {
    "format": "kortkveld/1",
    "game": "athlete",
    "players": ["Åse", "Bo"],
    "options": {"medals": 1},
    "start": {"turn": 0, "hands": [["Y5"], ["R1"]], "piles": [["Y4"], ["B2"], ["G7"], ["P9"], ["O1"]], "stock": []},
    "moves": [{"seat": 0, "move": "play", "card": "Y5", "pile": 0}, {"seat": 0, "move": "end"}],
}
ODD_VALUES = [None, True, -1, 0, 1, 4, 12, 1.5, int("9" * 4300), float("nan"), "", "JK", "Y5", "\ud800", [], [[]], {}]
SMALL_CASES = [case for case in CASES if len(case.get("moves", [])) < 12]


def rummy(moves=(), **start):
    start = {"round": 1, "turn": 0, "hands": [["2S"], ["3S"]], "stock": ["4S", "5S"], "discards": [], **start}
    return encoded({**MEDAL, "game": "kort-og-lang", "options": {}, "start": start, "moves": list(moves)})


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def test_records_with_changed_values_never_crash():
    random, outcomes = Random(0), Counter()
    for _ in range(2000):
        record = copy.deepcopy({key: value for key, value in random.choice(SMALL_CASES).items() if key != "expect"})
        places = list(slots(record))
        (holder, key), (other, other_key) = random.choice(places), random.choice(places)
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(random.choice([other[other_key], random.choice(ODD_VALUES)]))
        outcomes[answer(encoded(record)).get("error")] += 1
    assert min(outcomes[outcome] for outcome in (None, "illegal", "malformed")) > 100


def test_damaged_bytes_never_crash():
    random, outcomes = Random(0), Counter()
    for _ in range(2000):
        data = bytearray(encoded(random.choice(SMALL_CASES)))
        at = random.randrange(len(data))
        data[at : at + random.choice([0, 1, 1, 30, 10_000])] = random.randbytes(random.randint(0, 2))
        outcomes[answer(bytes(data)).get("error")] += 1
    assert outcomes["malformed"] > 1000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding):
    text = json.dumps(MEDAL, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert answer(text.encode(encoding))["position"]["winners"] == [0]


def test_the_limit_of_size():
    assert "position" in answer(encoded(MEDAL).ljust(MAX_BYTES))
    assert answer(encoded(MEDAL).ljust(MAX_BYTES + 1))["reason"] == "larger than 4 MiB"


def test_the_limit_of_nesting():
    def nested(levels):
        return encoded(MEDAL)[:-1] + b', "note": ' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}"

    assert "position" in answer(nested(MAX_NESTING))
    for levels in (MAX_NESTING + 1, 500_000):
        assert answer(nested(levels))["reason"] == "nested more than 32 levels deep"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not JSON"),
        (json.dumps(MEDAL, ensure_ascii=False).encode("cp1252"), "not UTF-8"),
        (encoded({**MEDAL, "moves": [{"seat": True, "move": "end"}]}), "moves[0].seat must be a whole number"),
        (
            rummy([{"seat": 0, "move": "draw"}, {"seat": 0, "move": "discard", "card": "2S"}], turns=int("9" * 4300)),
            "start.turns",
        ),
        (rummy(round=2, scores=[[0, 5], [5, 0]]), "more rounds than can come before"),
    ],
    ids=["empty", "windows-1252", "true is no seat", "a count too long to print", "scores of rounds not played"],
)
def test_the_reason_names_the_cause(data, reason):
    assert reason in answer(data)["reason"]
