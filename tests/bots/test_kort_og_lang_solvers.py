from random import Random

import pytest

from games.bots.kort_og_lang.distance import lacking
from games.bots.kort_og_lang.going_out import way_out
from games.bots.kort_og_lang.laying_down import best_lay_down
from games.bots.kort_og_lang.levels import contract_in_hand
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.kort_og_lang.moves import LayDown
from games.rules.kort_og_lang.options import read_any_table
from tests.bots import brute_force
from tests.bots.positions import after, cards, close_cards, kort_og_lang, random_rules, small_kort_og_lang

SEED, HANDS = 1, 200
THIRTY = "AH AH 2H 2H 3H 3H 5H 5H 6H 6H 9S 9S 9D 9C 9C QS QS QD KH KH QH QH JK JK JK JK JK JK JK JK"


def shed(melds, options):
    """Wild cards that the limit keeps out of the melds can be laid off at once, so there they do not count."""
    cards = [card for meld in melds for card in meld.cards]
    return options.hand_points(card for card in cards if not (options.joker_limit and card in options.wilds))


def goes_out(state):
    moves = way_out(KORT_OG_LANG.view(state, 0))
    assert moves is None or after(KORT_OG_LANG, state, moves).hands[0] == ()
    return moves is not None


def test_cards_lacking_agree_with_brute_force():
    random, limited = Random(SEED), 0
    for _ in range(HANDS):
        options = read_any_table(random_rules(random, most=random.choice((5, 8, 12))))
        hand, contract = close_cards(random, random.randint(1, 6)), options.contract(1)
        plain = options._replace(wild_twos=False)
        expected = brute_force.cards_lacking(hand, brute_force.asked_by(contract), plain)
        assert lacking(hand, contract, options.wrap, options.joker_limit) == expected, (hand, options)
        limited += expected > lacking(hand, contract, options.wrap)
    assert limited > HANDS / 50


def test_the_laying_down_sheds_as_much_as_brute_force():
    random, laid = Random(SEED), 0
    for _ in range(HANDS):
        rules = random_rules(random, most=9)
        rules["contracts"][0]["all_at_once"] = False
        size = min(10, read_any_table(rules).contract(1).cards + random.randint(0, 3))
        state = kort_og_lang(" ".join(close_cards(random, size)), options=rules)
        melds = contract_in_hand(KORT_OG_LANG.view(state, 0))
        every = brute_force.lay_downs(state.hands[0], brute_force.asked_by(state.contract), state.options)
        best = max((shed(each, state.options) for each in every), default=None)
        assert (melds and shed(melds, state.options)) == best, (state.hands[0], rules)
        if melds:
            laid += 1
            KORT_OG_LANG.apply(state, LayDown(0, melds))
    assert laid > HANDS / 5


@pytest.mark.parametrize("house_rules", [False, True])
def test_going_out_agrees_with_brute_force(house_rules):
    random, outs = Random(SEED), 0
    for _ in range(HANDS):
        rules = random_rules(random, most=7) if house_rules else None
        state = small_kort_og_lang(random, (1,) if rules else (1, 2, 3, 4), 8, rules)
        expected = brute_force.can_go_out(state)
        assert goes_out(state) == expected, (state.hands[0], state.melds, rules)
        outs += expected
    assert 0.12 < outs / HANDS < 0.88


def test_a_card_that_costs_nothing_is_still_a_real_card_for_a_meld():
    state = kort_og_lang("10H JH JK JK JK JK JK", round=3, options={"points": {"J": 0}})
    KORT_OG_LANG.apply(state, LayDown(0, contract_in_hand(KORT_OG_LANG.view(state, 0))))


def one(**contract):
    return {"contracts": [contract]}


@pytest.mark.parametrize(
    ("hand", "table", "rule", "others"),
    [
        pytest.param("5H 2S 7H KD", [], {"wild_twos": True}, one(runs=[3]), id="a two fills a gap"),
        pytest.param("5H 6H 7H 9S 9D 9C KD", [], {"extra_melds": True}, one(runs=[3]), id="an extra set"),
        pytest.param("5H 6H 7H 9H KS 4D", ["KD JK KC"], {"swap": "any"}, one(runs=[3]), id="a set's joker"),
        pytest.param("7S 7H 7D 5C KD", ["4C JK 6C 7C 8C"], {"swap": "runs"}, {"swap": "none"}, id="no swaps"),
        pytest.param("5H JK JK KD", [], {"joker_limit": False}, {"joker_limit": True}, id="too many jokers"),
        pytest.param(
            "4H 5H JK JK JK 9H 10H KD",
            [],
            one(runs=[4]),
            {**one(runs=[8]), "joker_limit": True},
            id="only the long run has more real cards than jokers",
        ),
        pytest.param(
            "7S 7H 7D 5C 9S 9D KD",
            ["4C JK 6C 7C 8C"],
            {"extra_melds": True},
            {},
            id="a swapped joker pays for an extra meld",
        ),
    ],
)
def test_one_house_rule_decides_whether_a_hand_goes_out(hand, table, rule, others):
    assert goes_out(kort_og_lang(hand, table=table, options=others | rule))
    assert not goes_out(kort_og_lang(hand, table=table, options=others))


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
