"""What the cases cannot show: how house rules are stored, and which of them cannot be played."""

import json
from pathlib import Path

import pytest

from games.rules.athlete import ATHLETE
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.obstacles import Kind, Obstacle, obstacle
from games.rules.kort_og_lang.options import read_any_table
from games.rules.kort_og_lang.ready_sets import READY_SETS
from games.rules.reading import Node

PUBLISHED = json.loads((Path(__file__).parent / "rule-sets.json").read_text(encoding="utf-8"))


def one(**contract):
    return {"contracts": [contract]}


def test_the_ready_sets_are_the_published_ones():
    assert {name: read_any_table(rules) for name, rules in READY_SETS.items()} == {
        name: read_any_table(rules) for name, rules in PUBLISHED.items()
    }


@pytest.mark.parametrize(
    ("rules", "defaults"),
    [
        (ATHLETE, {"must_play": False, "handicaps": [0, 0]}),
        (KORT_OG_LANG, {"swap": "runs", "points": {"A": 15}, "wild_twos": False, "handicaps": [0, 0]}),
    ],
)
def test_a_rare_rule_at_its_default_leaves_the_game_standard(rules, defaults):
    assert rules.house_rules(2, defaults) == rules.house_rules(2, {})
    assert not rules.house_rules(2, {}).keys() & defaults.keys()


def test_states_that_the_first_release_stored_still_load():
    start = {"turn": 1, "hands": [["Y5"], ["R1"]], "piles": [["Y4"], ["B2"], ["G7"], ["P9"], ["O1"]], "stock": []}
    stored = [[2], "play", 1, start["hands"], start["piles"], [], [0, 0], []]
    assert ATHLETE.load(stored) == ATHLETE.begin(2, {"medals": 2}, Node(start, "start"))
    start = {"round": 4, "turn": 0, "hands": [["2S"], ["3S"]], "stock": ["4S"], "discards": ["5S"]}
    options = [3, 3, [4, 12], False, None, 1, 20]
    stored = [options, "draw", 4, 0, start["hands"], [[], []], [0, 0], ["4S"], ["5S"], [], [], "open", 0, 0, []]
    assert KORT_OG_LANG.load(stored) == KORT_OG_LANG.begin(2, {"rounds": [4, 12], "wrap": False}, Node(start, "start"))


@pytest.mark.parametrize(
    ("players", "options", "expected"),
    [
        (8, {}, None),
        (6, {"decks": 2, "jokers": 1}, None),
        (6, {"decks": 2, "jokers": 0}, Obstacle(Kind.TOO_FEW_CARDS, 12, decks=3)),
        (8, {"decks": 2, "jokers": 0, **one(sets=[3], deal=20)}, Obstacle(Kind.TOO_FEW_CARDS, 1, decks=4)),
        (2, READY_SETS["tress"], Obstacle(Kind.NO_KNOCKS_FOR_TWO, 7)),
        (2, {**READY_SETS["tress"], "rounds": [1, 6]}, None),
        (3, READY_SETS["tress"], None),
        (3, {"knock_limit": 1, **one(runs=[7], deal=4)}, None),
        (3, {"knock_limit": 1, **one(runs=[8], deal=4)}, Obstacle(Kind.TOO_FEW_KNOCKS, 1)),
        (3, one(runs=[5], deal=13, all_at_once=True), None),
        (3, one(runs=[5], deal=14, all_at_once=True), Obstacle(Kind.HAND_TOO_LARGE, 1)),
        (3, {"wild_twos": True, "jokers": 0, "decks": 2, **one(runs=[13])}, None),
    ],
)
def test_why_a_set_cannot_be_played(players, options, expected):
    assert obstacle(players, options) == expected
