"""Whole games between computer players. A seed always gives the same game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from games.bots.players import BOTS, choose
from games.rules.base import Shuffler
from games.rules.cards import Cards
from games.rules.moves import Deal, Move
from games.rules.reading import Json
from games.rules.records import Record
from games.rules.registry import GAMES

Chooser = Callable[[str, Any, str, int], list[Move]]


def play_game(
    game_id: str, levels: Sequence[str], seed: int, *, options: Json | None = None, players: Sequence[str] = ()
) -> Record:
    """A finished game with one level for each seat. Raises `Malformed` for house rules that the game lacks."""
    moves = tuple(move for move, _ in play_moves(game_id, levels, seed, options=options))
    names = tuple(players) or tuple(f"{level.capitalize()} {seat + 1}" for seat, level in enumerate(levels))
    return Record(GAMES[game_id], names, options or {}, moves)


def play_moves(
    game_id: str, levels: Sequence[str], seed: int, *, options: Json | None = None, chooser: Chooser = choose
) -> Iterator[tuple[Move, Any]]:
    """Each move of the game as a record keeps it, with the state after it."""
    rules = GAMES[game_id]
    state = rules.begin(len(levels), options or {})
    # Deals have a generator of their own, so that a seed deals the same cards however the rounds are played.
    deals, reshuffles = _shuffler(f"deals {seed}"), _shuffler(f"reshuffles {seed}")
    while state.phase != "over":
        if state.phase == "deal":
            state, move = rules.play(state, Deal(), deals)
            yield move, state
            continue
        for seat in BOTS[game_id].seats_to_ask(state):
            for chosen in chooser(game_id, rules.view(state, seat), levels[seat], seed):
                state, move = rules.play(state, chosen, reshuffles)
                yield move, state


def count_turns(moves: Iterable[Move]) -> int:
    return sum(move.counts_turn for move in moves)


def _shuffler(seed: str) -> Shuffler:
    random = Random(seed)

    def shuffle(cards: Cards) -> Cards:
        return tuple(sorted(cards, key=lambda _: random.random()))

    return shuffle
