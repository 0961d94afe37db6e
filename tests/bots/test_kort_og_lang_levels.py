from random import Random

import pytest

from games.bots import LEVELS, choose
from games.bots.kort_og_lang.distance import lacking
from games.rules.cards import without
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, PACK, POINTS
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.kort_og_lang.melds import TableMeld
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, LayOff, Refuse, Swap, Take
from tests.bots.positions import after, cards, kort_og_lang, meld, small_kort_og_lang

NEARLY = "5H 6H 7H 8H 3S 3D 3C KD"  # round 4 lacks only the 4 or the 9 of hearts


def moves_of(level, state):
    return choose("kort-og-lang", KORT_OG_LANG.view(state, 0), level, seed=0)


def test_normal_takes_what_brings_it_nearer_and_discards_the_dearest_card_it_can_spare():
    random = Random(1)
    for _ in range(200):
        number, wrap = random.randint(2, 12), random.random() < 0.5
        contract = CONTRACTS[number]
        top, *hand = random.sample(PACK * 3 + (JOKER,) * 9, contract.cards + 1)
        before, drawn = lacking(tuple(hand), contract, wrap), (*hand, top)
        if not (now := lacking(drawn, contract, wrap)):
            continue
        state = kort_og_lang(" ".join(hand), discards=top, phase="draw", round=number, options={"wrap": wrap})
        assert moves_of("normal", state)[0] == (Take(0) if now < before else Draw(0))
        spare = [card for card in drawn if lacking(without(drawn, card), contract, wrap) == now]
        [discard] = moves_of("normal", after(KORT_OG_LANG, state, [Take(0)]))
        assert discard.card in spare
        assert POINTS[discard.card] == max(POINTS[card] for card in spare)


def test_normal_lays_down_and_lays_off_at_once():
    state = kort_og_lang("7S 7H 7D 5C 9C KD QS 2H", table=["4C JK 6C 7C 8C"])
    moves = moves_of("normal", state)
    assert list(map(type, moves)) == [LayDown, Swap, LayOff, LayOff, Discard]
    assert sorted(after(KORT_OG_LANG, state, moves).hands[0]) == ["2H", "KD"]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_any_turn(level):
    random = Random(2)
    for _ in range(150):
        state = small_kort_og_lang(random, rounds=tuple(CONTRACTS), most=20)
        assert after(KORT_OG_LANG, state, moves_of(level, state)).phase != "act"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("hand", ["2C 2D", "AS KD"])
def test_hands_too_small_for_the_contract_do_not_pass_one_card_round_for_ever(level, hand):
    state = kort_og_lang(hand, round=4, phase="draw", discards="9H", hands=(cards(hand),) * 4, rebuilds=3)
    for _ in range(40):
        state = after(KORT_OG_LANG, state, choose("kort-og-lang", KORT_OG_LANG.view(state, state.turn), level, seed=0))
    assert state.phase == "deal"


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_round_is_not_laid_down_with_cards_to_spare(level):
    state = kort_og_lang("2H 3H 4H 5H 6H 2S 3S 4S 5S 6S 9D 9D 9C JC JC JD KD KH AC", round=12)
    assert list(map(type, moves_of(level, state))) == [Discard]


@pytest.mark.parametrize(
    ("level", "card", "options", "expected"),
    [
        ("strong", "9H", {}, [Knock(0)]),
        ("strong", "QC", {}, []),
        ("strong", "9H", {"knock_limit": 0}, []),
        ("normal", "9H", {}, []),
        ("easy", "9H", {}, []),
    ],
)
def test_only_strong_knocks_and_only_when_it_pays(level, card, options, expected):
    assert (
        moves_of(level, kort_og_lang(NEARLY, round=4, phase="draw", turn=2, discards=card, options=options)) == expected
    )


def test_strong_refuses_a_rival_but_not_a_straggler():
    state = kort_og_lang(NEARLY, round=4, phase="draw", discards="QC", knocks=(1,), scores=((20, 10, 300, 40),))
    assert moves_of("normal", state) == [Allow(0, 1)]
    assert moves_of("strong", state) == [Refuse(0), Draw(0)]
    assert moves_of("strong", state._replace(knocks=(1, 2))) == [Allow(0, 2)]


def test_strong_keeps_the_pair_whose_outs_are_alive():
    hand = "8S 8H 9S 9H"
    assert moves_of("strong", kort_og_lang(hand, discards="8S 8S 8H 8D 8D 8D 8C 8C 8C"))[0].card[0] == "8"
    assert moves_of("strong", kort_og_lang(hand, discards="9S 9S 9H 9D 9D 9D 9C 9C 9C"))[0].card[0] == "9"


@pytest.mark.parametrize(("picked_up", "discarded"), [("KS", "QD"), ("QS", "KD")])
def test_strong_does_not_feed_the_next_player(picked_up, discarded):
    state = kort_og_lang("5S 5H KD QD", known=((), cards(picked_up), (), ()))
    assert moves_of("strong", state) == [Discard(0, discarded)]


def test_strong_dumps_points_once_the_round_is_lost():
    early = kort_og_lang("AS AH AD 2C 2D 3S 4H 5C 6D 7S", round=5, turns=0)
    early = early._replace(hands=(early.hands[0], cards("KS"), *early.hands[2:]))
    late = early._replace(turns=40, melds=(TableMeld(1, meld("9S 9S 9H")),))
    assert POINTS[moves_of("strong", early)[0].card] < 15
    assert POINTS[moves_of("strong", late)[0].card] == 15
