"""Each case is a record with the position or the error that it must give."""

import pytest

from tests.rules.support import CASES, answer, encoded


def comparable(key, value):
    if key == "hands":
        return [sorted(hand) for hand in value]
    if key == "melds":
        return [{**meld, "cards": sorted(meld["cards"])} if meld["kind"] == "set" else meld for meld in value]
    return value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    got, expected = answer(encoded(case)), case["expect"]
    if "position" in expected:
        got, expected = got.get("position", got), expected["position"]
    assert got.keys() >= expected.keys(), got
    assert {key: comparable(key, got[key]) for key in expected} == {
        key: comparable(key, value) for key, value in expected.items()
    }
