"""A position of the medal game, and what one seat sees of it."""

from typing import Literal, NamedTuple

from games.rules.cards import Cards

PILES = 5
HAND = 7
TOP_UP = 3
MAX_FREE_PLAYS = 2

Phase = Literal["deal", "play", "over"]


class Options(NamedTuple):
    medals: int = 5
    must_play: bool = False
    handicaps: tuple[int, ...] = ()

    def free_plays(self, seat: int) -> int:
        """In each of the seat's turns."""
        return self.handicaps[seat] if self.handicaps else 0


class State(NamedTuple):
    options: Options
    phase: Phase
    turn: int
    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...]  # bottom card first; an empty pile is a hole
    stock: Cards  # top card first
    medals: tuple[int, ...]
    scores: tuple[tuple[int, ...], ...]  # one round for each medal won since the start
    free_plays: int = 0  # those left in this turn

    @property
    def totals(self) -> tuple[int, ...]:
        return self.medals

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, medals in enumerate(self.medals) if medals >= self.options.medals)


class View(NamedTuple):
    options: Options
    phase: Phase
    turn: int
    seat: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    piles: tuple[Cards, ...]
    stock_size: int
    scores: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    free_plays: int = 0  # those left to the seat in turn
