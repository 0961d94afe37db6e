from dataclasses import replace
from random import Random

import pytest

from games.bots import coach, puzzles
from games.bots.athlete.puzzles import MedalPuzzles
from games.bots.kort_og_lang.puzzles import GoingOutPuzzles
from games.rules.records import read_record

MAKERS = pytest.mark.parametrize("maker", [MedalPuzzles(), GoingOutPuzzles()], ids=lambda maker: maker.rules.id)


@MAKERS
def test_a_week_is_solvable_and_gets_harder(maker):
    wins, cards = [], []
    for level in (0, 3, 6):
        state = read_record(maker.make(level, seed=3)).replay()
        random = Random(level)
        wins.append(sum(maker.stumbles_through(state, random) for _ in range(400)))
        cards.append(len(state.hands[0]))
        for move in coach.hint(maker.rules.id, maker.rules.view(state, 0)).moves:
            state = maker.rules.apply(state, move)
        assert (state.phase, state.winners) == ("over", (0,))
    assert wins == sorted(set(wins), reverse=True)
    assert wins[0] > 240 > 24 > wins[-1]
    assert cards[0] <= 8 < cards[-1]


@MAKERS
def test_the_seed_decides(maker):
    assert maker.make(1, seed=1) == maker.make(1, seed=1) != maker.make(1, seed=2)


@MAKERS
def test_when_the_budget_ends_the_nearest_solved_draft_is_taken(maker, monkeypatch):
    monkeypatch.setattr(puzzles, "LEEWAY", 0.5)  # which no draft can meet
    monkeypatch.setattr(puzzles, "MOST_TRIES", 200)
    assert maker.solution_length(read_record(maker.make(0, seed=1)))


def test_a_varied_hand_has_few_jokers_and_needs_no_run_round_the_corner():
    maker, random = GoingOutPuzzles(), Random(0)
    puzzle, hands = read_record(maker.make(2, seed=1)), set()
    for _ in range(60):
        puzzle = maker.varied(puzzle, random) or puzzle
        hands.add(hand := puzzle.replay().hands[0])
        assert hand.count("JK") <= 3
        assert maker.solution_length(replace(puzzle, options=puzzle.options | {"wrap": False}))
    assert len(hands) > 5


def test_a_position_that_cannot_be_won_has_no_solution():
    start = {"turn": 0, "hands": [["R1"], ["B9"]], "piles": [["Y3"], ["B5"], ["G7"], ["O9"], ["P10"]], "stock": []}
    record = read_record({**MedalPuzzles().make(0, seed=1), "start": start})
    assert MedalPuzzles().solution_length(record) == 0
    assert not MedalPuzzles().stumbles_through(record.replay(), Random(0))
