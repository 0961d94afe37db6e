from random import Random

import pytest

from games.bots.kort_og_lang.distance import holds_contract, lacking
from games.bots.kort_og_lang.going_out import way_out
from games.bots.kort_og_lang.laying_down import best_lay_down
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import points
from games.rules.kort_og_lang.contracts import CONTRACTS
from tests.bots import brute_force
from tests.bots.positions import after, cards, close_cards, kort_og_lang, small_kort_og_lang

THIRTY = "AH AH 2H 2H 3H 3H 5H 5H 6H 6H 9S 9S 9D 9C 9C QS QS QD KH KH QH QH JK JK JK JK JK JK JK JK"


def shed(melds):
    return sum(points(meld.cards, joker_points=20) for meld in melds)


def goes_out(state):
    moves = way_out(KORT_OG_LANG.view(state, 0))
    assert moves is None or after(KORT_OG_LANG, state, moves).hands[0] == ()
    return moves is not None


def test_cards_lacking_agree_with_brute_force():
    random = Random(1)
    for _ in range(120):
        hand, wrap = close_cards(random, random.randint(1, 7)), random.random() < 0.5
        contract = CONTRACTS[random.randint(1, 12 if len(hand) < 6 else 7)]
        expected = brute_force.cards_lacking(hand, brute_force.kinds_of(contract), wrap)
        assert (lacking(hand, contract, wrap), holds_contract(hand, contract, wrap)) == (expected, expected == 0), hand


def test_the_laying_down_sheds_as_much_as_brute_force():
    random, laid = Random(2), 0
    for _ in range(120):
        contract, wrap = CONTRACTS[random.choice((1, 2, 3, 4, 4, 5, 6))], random.random() < 0.5
        hand = close_cards(random, min(10, contract.cards + random.randint(0, 3)))
        melds = best_lay_down(hand, contract, wrap)
        best = max(map(shed, brute_force.lay_downs(hand, brute_force.kinds_of(contract), wrap)), default=None)
        assert (melds and shed(melds)) == best, hand
        if melds:
            laid += 1
            assert not any(meld.fault(wrap) for meld in melds)
            assert sorted(meld.kind for meld in melds) == brute_force.kinds_of(contract)
            brute_force.less(hand, [card for meld in melds for card in meld.cards])
    assert laid > 40


def test_going_out_agrees_with_brute_force():
    random = Random(3)
    states = [small_kort_og_lang(random, most=8) for _ in range(300)]
    answers = [goes_out(state) for state in states]
    assert answers == [brute_force.can_go_out(state) for state in states]
    assert 40 < sum(answers) < 260


@pytest.mark.parametrize(
    ("number", "hand", "table", "wrap", "expected"),
    [
        pytest.param(1, "7S 7H 7D 5C 10C KD", ["4C JK 6C 7C 8C"], True, True, id="a swapped joker bridges a gap"),
        pytest.param(1, "7S 7H 5C KD", ["4C JK 6C 7C 8C"], True, False, id="a swap cannot pay for the contract"),
        pytest.param(1, "7S 7H 7C 7D 9C 2D", ["2C 3C 4C 5C 6C"], True, False, id="a gap without a joker"),
        pytest.param(1, "7S 7H 7C 7D 8C 2D", ["2C 3C 4C 5C 6C"], True, True, id="the set spares the card for a run"),
        pytest.param(2, "QH KH AH 2H 3H 9S", [], True, True, id="round the corner"),
        pytest.param(2, "QH KH AH 2H 3H 9S", [], False, False, id="not round the corner"),
        pytest.param(4, "5H 6H 7H 8H 9H JK JK JK", [], True, True, id="the run lends the set a real card"),
        pytest.param(3, "5H JK JK JK JK JK JK", [], True, False, id="one real card for two melds"),
        pytest.param(2, "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH JK", [], True, True, id="a joker is the discard"),
        pytest.param(2, "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH JK JK", [], True, False, id="a full run"),
        pytest.param(12, THIRTY, [], True, True, id="thirty cards in the last round"),
        pytest.param(11, THIRTY, [], True, False, id="thirty cards of four suits in three runs"),
    ],
)
def test_going_out(number, hand, table, wrap, expected):
    assert goes_out(kort_og_lang(hand, table=table, round=number, options={"wrap": wrap})) == expected


def test_thirty_cards_with_many_jokers_and_twins_are_laid_down_whole():
    melds = best_lay_down(cards(THIRTY), CONTRACTS[12], wrap=True)
    assert sorted(card for meld in melds for card in meld.cards) == sorted(cards(THIRTY))
    assert not any(meld.fault(wrap=True) for meld in melds)
