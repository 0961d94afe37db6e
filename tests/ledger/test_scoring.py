import pytest
from django.core.exceptions import ValidationError

from games.ledger import scoring
from games.ledger.sums import ABSENT, EMPTY, Mark, read_mark
from games.rules.registry import GAMES

NONE = [None] * 3


@pytest.mark.parametrize(
    ("rounds", "totals", "places", "expected"),
    [
        ([[0, 5, 9], [5, 0, 9]], NONE, NONE, ([5, 5, 18], [1, 1, 3])),
        ([[9, 5, 0], [0, 7, None]], NONE, NONE, ([9, 12, 0], [1, 2, None])),
        ([[9, 0, None]], NONE, NONE, ([9, 0, None], [2, 1, None])),
        ([], [30, None, 20], NONE, ([30, None, 20], [2, None, 1])),
        ([], NONE, [2, 1, None], (NONE, [2, 1, None])),
        ([], [1, 2, 3], [2, 1, 1], ([1, 2, 3], [3, 1, 1])),
        ([[0, 5, 9]], [20, None, None], NONE, ([20, 5, 9], [3, 1, 2])),
    ],
)
def test_results(rounds, totals, places, expected):
    assert scoring.results(rounds, totals, places, lowest_wins=True) == expected


def highlights(rounds, people=(True, True, True), lowest_wins=True):
    outcome = scoring.results(rounds, NONE, NONE, lowest_wins=lowest_wins)
    return scoring.highlights(rounds, outcome, people, lowest_wins=lowest_wins)


def test_highlights():
    rounds = [[40, 0, 10], [0, 45, 70]]
    assert highlights(rounds) == (40, 70, 40, 5)
    assert highlights(rounds, people=(False, True, False)) == (45, 45, None, None)
    assert highlights([[0, 1, 0], [1, 0, 0], [1, 0, 0]], lowest_wins=False) == (2, None, 1, 1)


def test_someone_who_left_is_no_leader_to_come_back_from():
    assert highlights([[40, 42, 0], [0, 5, None]]).comeback is None


@pytest.mark.parametrize(
    ("players", "options", "key"),
    [(4, {}, ""), (6, {"decks": 4}, ""), (4, {"wrap": False, "rounds": [1, 12]}, "rounds=1,12 wrap=False")],
)
def test_a_ruleset_names_what_differs(players, options, key):
    assert scoring.ruleset("kort-og-lang", players, GAMES["kort-og-lang"].house_rules(players, options)) == key


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("15+10+4", Mark(29)),
        (" 15 + 10 +", Mark(25)),
        ("１５＋4\u00a0", Mark(19)),
        ("20−5", Mark(15)),
        ("0", Mark(0, went_out=True)),
        ("–", ABSENT),
        ("", EMPTY),
    ],
)
def test_a_score_as_people_type_it(text, mark):
    assert read_mark(text) == mark


@pytest.mark.parametrize("text", ["15 10", "1,5", "ten", "5++5", "2*10", "10000", "9" * 5000, "1+" * 101, "+", "\0"])
def test_what_is_no_score_is_refused(text):
    with pytest.raises(ValidationError):
        read_mark(text)
