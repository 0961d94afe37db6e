"""Computer players under a family's own rules of kort og lang."""

from random import Random

import pytest

from games.bots import LEVELS, choose
from games.bots.kort_og_lang.length import likely_turns
from games.bots.kort_og_lang.levels import contract_in_hand
from games.bots.selfplay import count_turns, play_game, play_moves
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock, LayDown, Take
from games.rules.kort_og_lang.obstacles import obstacle
from games.rules.kort_og_lang.options import read_any_table
from games.rules.kort_og_lang.ready_sets import READY_SETS
from tests.bots.positions import after, kort_og_lang, random_rules

SHORT_DEAL = {"contracts": [{"sets": [3], "runs": [4], "deal": 5}]}


def moves_of(level, state, seed=0):
    return choose("kort-og-lang", KORT_OG_LANG.view(state, 0), level, seed)


@pytest.mark.parametrize("name", READY_SETS)
def test_somebody_goes_out_in_every_round_of_a_ready_set(name):
    states = [state for _, state in play_moves("kort-og-lang", LEVELS, 0, options=READY_SETS[name])]
    ends = [state for state in states if state.phase in ("deal", "over")]
    assert [all(state.hands) for state in ends] == [False] * len(READY_SETS[name]["contracts"])


@pytest.mark.parametrize("options", [{}, *READY_SETS.values()], ids=["standard", *READY_SETS])
def test_the_likely_length_is_near_that_of_real_games(options):
    games = [play_game("kort-og-lang", ["normal"] * 4, seed, options=options) for seed in range(3)]
    turns = sum(count_turns(game.moves) for game in games) / len(games)
    assert turns == pytest.approx(likely_turns(read_any_table(options), 4), rel=0.3)


def test_rounds_under_random_rules_are_played_to_the_end():
    random, ends = Random(0), []
    while len(ends) < 25:
        options = random_rules(random, most=10) | {
            "knocking": random.choice(("ask", "nearest")),
            "first_lap_ban": random.random() < 0.5,
            "knock_penalty": random.randint(0, 2),
        }
        contract = options["contracts"][0]
        contract["deal"] = max(3, sum(contract["sets"] + contract["runs"]) + random.randint(-3, 3))
        if not obstacle(len(LEVELS), options):
            *_, (_, end) = play_moves("kort-og-lang", LEVELS, len(ends), options=options)
            ends.append(not all(end.hands))
    assert sum(ends) >= 23


def test_strong_keeps_a_dear_wild_card_at_the_start_of_a_round():
    options = READY_SETS["triss-och-stege"] | {"contracts": [{"sets": [4], "runs": [3], "deal": 5}]}
    state = kort_og_lang("7S JH QC 7D 7D 2S", turns=2, discards="4C 6D", options=options)
    assert moves_of("strong", state) in ([Discard(0, "JH")], [Discard(0, "QC")])


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_knocks_when_its_hand_must_grow(level):
    state = kort_og_lang("5H 6H 7H 3S 3D", phase="draw", turn=2, discards="3C", options=SHORT_DEAL)
    assert moves_of(level, state) == [Knock(0)]


def test_normal_stops_knocking_once_its_hand_is_large_enough():
    state = kort_og_lang("5H 6H 7H 3S 3D KD QC", phase="draw", turn=2, discards="3C", options=SHORT_DEAL)
    assert moves_of("normal", state) == []


def test_strong_does_not_refuse_a_player_who_cannot_do_without_knocking():
    state = kort_og_lang("5H 6H 7H 3S 3D", phase="draw", discards="QC", knocks=(1,), options=SHORT_DEAL)
    assert moves_of("strong", state) == [Allow(0, 1)]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bought_card_goes_to_the_nearest(level):
    state = kort_og_lang("5H 5S KD", phase="draw", discards="QC", knocks=(2, 1), options={"knocking": "nearest"})
    assert moves_of(level, state) == [Allow(0, 1)]


@pytest.mark.parametrize("level", LEVELS)
def test_a_wild_two_is_taken_and_melded(level):
    state = kort_og_lang("5H 5S KD", phase="draw", discards="2C", options={"wild_twos": True})
    assert moves_of(level, state) == [Take(0), LayDown(0, (Meld("set", ("5H", "5S", "2C")),)), Discard(0, "KD")]


def test_the_discard_is_the_dearest_by_the_family_s_values():
    assert moves_of("normal", kort_og_lang("5H 5S KD 3C", options={"points": {"3": 50}})) == [Discard(0, "3C")]


def test_an_extra_meld_is_offered_and_laid_before_its_cards_are_laid_off():
    state = kort_og_lang("9S 9D 9C KD 2H", own=["4C 5C 6C 7C 8C"], options={"extra_melds": True})
    assert sorted(contract_in_hand(KORT_OG_LANG.view(state, 0))[0].cards) == ["9C", "9D", "9S"]
    assert after(KORT_OG_LANG, state, moves_of("normal", state)).hands[0] == ("2H",)


def test_casual_overlooks_a_step_on_the_way_but_never_the_last_card():
    def first_moves(hand):
        state = kort_og_lang(hand, phase="draw", round=2, discards="7H")
        return {moves_of("casual", state, seed)[0] for seed in range(20)}

    assert first_moves("5H 6H KD 2C 9S") == {Take(0), Draw(0)}
    assert first_moves("5H 6H 8H 9H 9S") == {Take(0)}


def test_casual_never_discards_a_card_that_it_needs():
    state = kort_og_lang("5H 6H 8H KD 2C 9S", round=2)
    assert {moves_of("casual", state, seed)[0].card for seed in range(30)} == {"KD", "2C", "9S"}
