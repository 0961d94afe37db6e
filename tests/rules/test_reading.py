"""Whatever a file holds, the answer is a position, `illegal` or `malformed`."""

import copy
import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
SMALL_RECORDS = [
    encoded({key: value for key, value in case.items() if key != "expect"})
    for case in CASES
    if len(case.get("moves", [])) < 12
]
RUNS = 200


def rummy(moves=(), **start):
    start = {"round": 1, "turn": 0, "hands": [["2S"], ["3S"]], "stock": ["4S", "5S"], "discards": [], **start}
    return encoded({**MEDAL, "game": "kort-og-lang", "options": {}, "start": start, "moves": list(moves)})


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@st.composite
def with_a_changed_value(draw):
    record = json.loads(draw(st.sampled_from(SMALL_RECORDS)))
    places = list(slots(record))
    holder, key = places[draw(st.integers(0, len(places) - 1))]
    match draw(st.sampled_from(["dropped", "odd", "odd", "borrowed", "borrowed"])):
        case "dropped":
            del holder[key]
        case "odd":
            holder[key] = ODD_VALUES[draw(st.integers(0, len(ODD_VALUES) - 1))]
        case "borrowed":
            other, other_key = places[draw(st.integers(0, len(places) - 1))]
            holder[key] = copy.deepcopy(other[other_key])
    return encoded(record)


@st.composite
def with_damaged_bytes(draw):
    data = draw(st.sampled_from(SMALL_RECORDS))
    at = draw(st.integers(0, len(data) - 1))
    return data[:at] + draw(st.binary(max_size=2)) + data[at + draw(st.sampled_from([0, 1, 1, 30, 10_000])) :]


def errors_from(files):
    """How often each error is the answer. None stands for a position."""
    errors = Counter()

    @settings(max_examples=RUNS)
    @given(files)
    def read(data):
        errors[answer(data).get("error")] += 1

    read()
    return errors


def test_records_with_changed_values_never_crash():
    errors = errors_from(with_a_changed_value())
    assert min(errors[error] for error in (None, "illegal", "malformed")) > RUNS // 20


def test_damaged_bytes_never_crash():
    assert errors_from(with_damaged_bytes())["malformed"] > RUNS // 2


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
