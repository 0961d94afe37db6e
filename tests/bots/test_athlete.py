from random import Random

import pytest

from games.bots import LEVELS, choose
from games.bots.athlete.solver import most_cards
from games.rules.athlete import ATHLETE
from games.rules.athlete.cards import DECK, fits
from games.rules.athlete.moves import End, Play, Shift
from tests.bots.brute_force import fewest_cards_left
from tests.bots.positions import after, athlete, small_athlete


def moves_of(level, state, seed=0):
    return choose("athlete", ATHLETE.view(state, 0), level, seed)


def test_the_solver_plays_as_many_cards_as_brute_force():
    random, results = Random(1), set()
    for _ in range(60):
        state = small_athlete(random)
        solution = most_cards(ATHLETE.view(state, 0))
        left = len(after(ATHLETE, state, solution.moves[:-1]).hands[0])
        assert (left, solution.cards_left, solution.proven) == (fewest_cards_left(state), left, True), state
        results.add(left)
    assert results >= {0, 1, 2}


def test_a_whole_pile_is_shifted_to_make_a_hole():
    solution = most_cards(ATHLETE.view(athlete("B10", "R1 R2 R3|Y3|G5|O7|P1"), 0))
    assert solution.cards_left == 0
    assert Shift in map(type, solution.moves)


def test_the_solver_says_when_its_budget_ran_out():
    state = athlete("B10 G8 O6 P4", "R1 R2 R3|Y3|G5|O8|P1")
    view = ATHLETE.view(state, 0)
    hurried, whole = most_cards(view, budget=1), most_cards(view)
    assert (hurried.proven, whole.proven) == (False, True)
    assert after(ATHLETE, state, hurried.moves).turn == 1


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_ends_while_a_card_fits(level):
    random = Random(2)
    for seed in range(40):
        state = small_athlete(random)
        *steps, last = moves_of(level, state, seed)
        state = after(ATHLETE, state, steps)
        assert last == End(0)
        assert not any(isinstance(move, Play) for move in ATHLETE.offers(ATHLETE.view(state, 0)))


@pytest.mark.parametrize("level", LEVELS)
def test_an_emptied_hand_claims_its_medal(level):
    state = athlete("", "R1|Y3||O7|G5")
    assert after(ATHLETE, state, moves_of(level, state)).medals == (1, 0)


def test_a_hand_of_most_of_the_deck_is_played_out():
    state = athlete(" ".join(DECK[5:55]), "|".join(DECK[:5]))
    assert after(ATHLETE, state, moves_of("strong", state)).medals == (1, 0)


def test_strong_leaves_no_top_cards_that_fit_each_other():
    state = athlete("R5 Y4", "R4|Y3|G7|O9|B1")
    tops = [pile[-1] for pile in after(ATHLETE, state, moves_of("strong", state)).piles]
    assert not any(fits(one, other) for one in tops for other in tops)
