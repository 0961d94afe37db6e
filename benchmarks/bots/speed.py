"""Moves a second: `normal` playing kort og lang, against random gin rummy in RLCard and OpenSpiel."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from time import process_time

from benchmarks.bots.results import Result, mean
from games.bots.selfplay import play_moves

LAPS, SECONDS = 10, 1.0

Game = Callable[[], int]  # plays one whole game and says how many moves its players made


def kortkveld(seed: int) -> Game:
    seeds = count(seed)
    return lambda: sum(move.name != "deal" for move, _ in play_moves("kort-og-lang", ["normal"] * 4, next(seeds)))


def rlcard_gin_rummy(seed: int) -> Game:
    import rlcard

    environment, random = rlcard.make("gin-rummy", config={"seed": seed}), Random(seed)

    def play() -> int:
        state, _ = environment.reset()
        moves = 0
        while not environment.is_over():
            state, _ = environment.step(random.choice(list(state["legal_actions"])))
            moves += 1
        return moves

    return play


def open_spiel_gin_rummy(seed: int) -> Game:
    import pyspiel

    game, random = pyspiel.load_game("gin_rummy"), Random(seed)

    def play() -> int:
        state = game.new_initial_state()
        moves = 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        return moves

    return play


def moves_a_second(game: Game) -> float:
    start, moves = process_time(), 0
    while (spent := process_time() - start) < SECONDS:
        moves += game()
    return moves / spent


def against_libraries(seed: int) -> Iterator[Result]:
    games = kortkveld(seed), rlcard_gin_rummy(seed), open_spiel_gin_rummy(seed)
    # They take turns, so that a busy moment on the machine slows all three alike.
    laps = [[moves_a_second(game) for game in games] for _ in range(LAPS)]
    own, rlcard, open_spiel = map(mean, zip(*laps, strict=True))
    yield Result(f"normal self-play: {own:,.0f} moves a second", "RLCard's", own.value >= rlcard.value)
    yield Result(f"RLCard, random gin rummy: {rlcard:,.0f}")
    yield Result(f"OpenSpiel, random gin rummy: {open_spiel:,.0f}")
