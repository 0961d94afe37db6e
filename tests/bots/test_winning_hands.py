"""Hands that are built from a contract's melds, and so are known to hold it. They are too large for brute force."""

from collections import Counter
from random import Random

import pytest

from games.bots import coach
from games.bots.kort_og_lang.levels import contract_in_hand
from games.bots.players import LEVELS, choose
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, card_of, deck
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import LayDown
from games.rules.kort_og_lang.options import read_any_table
from tests.bots.brute_force import asked_by
from tests.bots.positions import after, kort_og_lang, random_rules

TWINS_AND_JOKERS = "8H 8H 8D 8D 8D 8C 8C 8C 8S 8S 5S 5S 6S 7S 9S KS AS 2S 3S 4S JK JK JK JK JK"


def winning_hand(random, number, options):
    """The melds overlap, so that they compete for the same cards. There may be one card to discard."""
    rules = read_any_table(options)
    while True:
        low, suits, jokers = random.randrange(13), random.choice(("S", "SSH")), random.choice((0.1, 0.25, 0.5))
        melds = []
        for kind, size in asked_by(rules.contract(number)):
            rank, suit, extra = low + random.randrange(7), random.choice(suits), random.choice((0, 0, 1, 2, 5))
            run = [card_of(rank + step, suit) for step in range(size + extra)]
            faces = run if kind == "run" else [card_of(rank, random.choice("SSHDC")) for _ in range(size + extra)]
            melds.append(Meld(kind, tuple(JOKER if random.random() < jokers else card for card in faces)))
        hand = [card for meld in melds for card in meld.cards] + random.sample(deck(1, 1), random.randint(0, 1))
        limited = rules.joker_limit and not all(meld.is_mostly_real(rules.wilds) for meld in melds)
        if not limited and not any(map(rules.meld_fault, melds)) and not Counter(hand) - Counter(deck(4, 4)):
            return kort_og_lang(" ".join(hand), round=number, options=options)


def assert_lays_down_and_goes_out(state):
    view = KORT_OG_LANG.view(state, 0)
    melds = contract_in_hand(view)
    assert melds, (state.hands[0], state.options)
    KORT_OG_LANG.apply(state, LayDown(0, melds))
    assert after(KORT_OG_LANG, state, coach.hint(KORT_OG_LANG.id, view).moves).hands[0] == (), (
        state.hands[0],
        state.options,
    )


@pytest.mark.parametrize("wrap", [True, False])
def test_the_last_round_is_laid_down_in_one_move_when_a_set_and_a_run_want_the_same_card(wrap):
    state = kort_og_lang(TWINS_AND_JOKERS, round=ALL_AT_ONCE_ROUND, options={"wrap": wrap})
    assert_lays_down_and_goes_out(state)
    for level in LEVELS:
        moves = choose(KORT_OG_LANG.id, KORT_OG_LANG.view(state, 0), level, seed=0)
        assert after(KORT_OG_LANG, state, moves).hands[0] == ()


@pytest.mark.parametrize("number", CONTRACTS)
def test_the_rules_accept_what_is_offered_for_a_winning_hand(number):
    random = Random(number)
    for _ in range(120 if number == ALL_AT_ONCE_ROUND else 10):
        assert_lays_down_and_goes_out(winning_hand(random, number, {"wrap": random.random() < 0.5}))


def test_so_they_do_under_any_house_rules():
    random = Random(0)
    for _ in range(80):
        assert_lays_down_and_goes_out(winning_hand(random, 1, random_rules(random, most=random.choice((9, 15, 20)))))
