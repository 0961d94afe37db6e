"""How many fresh puzzles `strong` solves, and how long the solvers take on the largest hands."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from time import process_time
from typing import Any

from benchmarks.bots.puzzles import going_out_puzzle, medal_puzzle, solves
from benchmarks.bots.results import Result, percentiles_in_ms
from games.bots import choose
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, PACK

PUZZLES = 1000
KINDS: dict[str, tuple[str, Callable[[Random], Any]]] = {
    "medal puzzles": ("athlete", medal_puzzle),
    "going-out puzzles": ("kort-og-lang", going_out_puzzle),
    "going-out puzzles with up to 20 more cards, 30% jokers": (
        "kort-og-lang",
        partial(going_out_puzzle, extra=20, jokers=0.3),
    ),
}


def solvers(seed: int) -> Iterator[Result]:
    random = Random(seed)
    for name, (game_id, puzzle) in KINDS.items():
        solved, seconds = 0, []
        for _ in range(PUZZLES):
            state = puzzle(random)
            start = process_time()
            solved += solves(game_id, state)
            seconds.append(process_time() - start)
        text = f"{solved} of {PUZZLES} {name}; {percentiles_in_ms(seconds)[2]}"
        yield Result(text, "99%", solved >= 0.99 * PUZZLES)
    seconds = [_decide_on_thirty_cards(random) for _ in range(PUZZLES)]
    yield Result(f"{PUZZLES} random hands of 30 cards with 0 to 10 jokers: {percentiles_in_ms(seconds)[2]}")


def _decide_on_thirty_cards(random: Random) -> float:
    jokers = random.randint(0, 10)
    hand = (*random.sample(PACK * 4, 30 - jokers), *[JOKER] * jokers)
    view = KORT_OG_LANG.view(going_out_puzzle(random), 0)._replace(hand=hand)
    start = process_time()
    choose(KORT_OG_LANG.id, view, "strong", seed=0)
    return process_time() - start
