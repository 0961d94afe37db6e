"""What a game must offer for tables, records, bots and tests to work with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, Protocol, TypeVar

from games.rules.cards import Cards
from games.rules.errors import ShuffleNeeded
from games.rules.moves import Move
from games.rules.reading import Json, Node

Shuffler = Callable[[Cards], Cards]


class Progress(Protocol):
    """How far a game has come. Every state and every view tells this much."""

    @property
    def turn(self) -> int: ...
    @property
    def phase(self) -> str:
        """`deal` while a deal is awaited, `over` at the end, and the game's own words in between."""

    @property
    def scores(self) -> tuple[tuple[int, ...], ...]:
        """Each finished round's score for each seat."""

    @property
    def totals(self) -> tuple[int, ...]: ...
    @property
    def winners(self) -> tuple[int, ...]: ...


S = TypeVar("S", bound=Progress)
V = TypeVar("V", bound=Progress)


class Rules(ABC, Generic[S, V]):
    """A game, as functions of its immutable state `S` and a seat's view `V`."""

    id: str
    players: range
    lowest_wins: bool

    @abstractmethod
    def house_rules(self, players: int, options: Json) -> Json:
        """The house rules, with the defaults of the common ones filled in. Raises `Malformed`."""

    @abstractmethod
    def begin(self, players: int, options: Json, start: Node | None = None) -> S:
        """The game before its first deal, or at a record's `start`. Raises `Malformed`."""

    @abstractmethod
    def read_move(self, node: Node) -> Move:
        """Raises `Malformed`."""

    @abstractmethod
    def apply(self, state: S, move: Move) -> S:
        """The state after the move. Raises `IllegalMove`."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """What the seat may see; with no seat, what a spectator may."""

    @abstractmethod
    def offers(self, view: V) -> list[Move]:
        """The seat's legal moves, except for any that have too many forms to list."""

    @abstractmethod
    def position(self, state: S) -> Json:
        """The position as `replay` prints it. It shows every card."""

    @abstractmethod
    def load(self, stored: list[Any]) -> S:
        """The state back from `json.loads(json.dumps(state))`."""

    def play(self, state: S, move: Move, shuffler: Shuffler) -> tuple[S, Move]:
        """Apply a move, shuffling if it needs that. Returns the move as a record keeps it.

        A shuffle that the move brought along is dropped: no player chooses the order of the cards.
        """
        if move.shuffle is not None:
            move = replace(move, shuffle=None)
        try:
            return self.apply(state, move), move
        except ShuffleNeeded as needed:
            move = replace(move, shuffle=shuffler(needed.cards))
            return self.apply(state, move), move


AnyRules = Rules[Any, Any]
