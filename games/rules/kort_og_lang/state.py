"""A position of kort og lang, and what one seat sees of it."""

from typing import Literal, NamedTuple

from games.rules.cards import Cards
from games.rules.kort_og_lang.contracts import Terms
from games.rules.kort_og_lang.melds import TableMeld
from games.rules.kort_og_lang.options import Options

MAX_REBUILDS = 3

Phase = Literal["deal", "draw", "act", "over"]
# Whether the top discard's knocks are still open, or how the player in turn answered them.
Knocking = Literal["open", "refused", "allowed"]


class State(NamedTuple):
    options: Options
    phase: Phase
    round: int
    turn: int
    hands: tuple[Cards, ...]
    known: tuple[Cards, ...]  # the cards of each hand that everyone saw it pick up
    granted: tuple[int, ...]  # the knocks that each seat has been allowed in this round
    stock: Cards = ()  # top card first
    discards: Cards = ()  # bottom card first
    melds: tuple[TableMeld, ...] = ()
    knocks: tuple[int, ...] = ()
    knocking: Knocking = "open"
    turns: int = 0
    rebuilds: int = 0
    scores: tuple[tuple[int, ...], ...] = ()

    @property
    def contract(self) -> Terms:
        return self.options.contract(self.round)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.scores, strict=True))) or (0,) * len(self.hands)

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase != "over":
            return ()
        totals = self.totals
        return tuple(seat for seat, total in enumerate(totals) if total == min(totals))


class View(NamedTuple):
    options: Options
    phase: Phase
    round: int
    turn: int
    seat: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    known: tuple[Cards, ...]  # when a round has ended, the whole hands
    granted: tuple[int, ...]
    stock_size: int
    discards: Cards  # each of them has lain face up
    melds: tuple[TableMeld, ...]
    knocks: tuple[int, ...]
    knocking: Knocking
    turns: int
    rebuilds: int
    scores: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]

    @property
    def contract(self) -> Terms:
        return self.options.contract(self.round)

    @property
    def counted(self) -> tuple[int, ...]:
        """When a round has ended, each seat's points before any handicap is taken off."""
        ended = self.phase in ("deal", "over") and self.scores
        return tuple(map(self.options.hand_points, self.known)) if ended else ()


def is_down(position: State | View, seat: int) -> bool:
    return bool(position.melds) and any(owner == seat for owner, _ in position.melds)
