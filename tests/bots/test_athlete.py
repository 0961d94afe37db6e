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


def test_so_it_does_with_free_plays():
    random, results = Random(1), set()
    for _ in range(25):
        # No two of these fit each other, which keeps the brute force small and the medal uncertain.
        apart = random.sample(["R1", "O3", "Y5", "G7", "B9", "P2", "R4", "O6", "Y8", "G10"], 8)
        hand = [*apart[5:], random.choice([card for card in DECK if card not in apart])]
        state = athlete(" ".join(hand), "|".join(apart[:5]), free_plays=random.randint(1, 2))
        solution = most_cards(ATHLETE.view(state, 0))
        left = len(after(ATHLETE, state, solution.moves[:-1]).hands[0])
        assert (left, solution.proven) == (fewest_cards_left(state), True), state
        results.add(left)
    assert results >= {0, 1, 2}


def test_a_whole_pile_is_shifted_to_make_a_hole():
    solution = most_cards(ATHLETE.view(athlete("B10", "R1 R2 R3|Y3|G5|O7|P1"), 0))
    assert solution.cards_left == 0
    assert Shift in map(type, solution.moves)


def test_a_free_play_goes_where_other_cards_can_follow():
    state = athlete("B5 B6 B7 P10", "R1|Y3|G8|O2|P4", free_plays=2)
    assert after(ATHLETE, state, moves_of("normal", state)).medals == (1, 0)


def test_casual_sees_a_short_way_always_and_a_long_one_only_sometimes():
    def medals(piles):
        state = athlete("B10", piles)
        return {after(ATHLETE, state, moves_of("casual", state, seed)).medals[0] for seed in range(30)}

    assert medals("R3|Y3|G5|O7|P1") == {1}
    assert medals("R1 R2 R3 R4|Y1 Y2 Y3 Y4|G6|O8|P9") == {0, 1}


def test_the_solver_says_when_its_budget_ran_out():
    state = athlete("B10 G8 O6 P4", "R1 R2 R3|Y3|G5|O8|P1")
    view = ATHLETE.view(state, 0)
    hurried, whole = most_cards(view, budget=1), most_cards(view)
    assert (hurried.proven, whole.proven) == (False, True)
    assert after(ATHLETE, state, hurried.moves).turn == 1


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_ends_while_a_card_fits_or_a_free_play_is_left(level):
    random = Random(2)
    for seed in range(40):
        state = small_athlete(random, free_plays=seed % 3, most=6)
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
