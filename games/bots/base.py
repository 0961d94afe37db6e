"""What a game offers to be played by the computer, and coached."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from games.rules.moves import Move

Player = Callable[[Any, int], list[Move]]


class Goal(StrEnum):
    MEDAL = "medal"
    GO_OUT = "go_out"
    LAY_DOWN = "lay_down"
    GOOD_MOVE = "good_move"


class Hint(NamedTuple):
    goal: Goal
    moves: tuple[Move, ...]  # never empty


class MissedChance(NamedTuple):
    seat: int
    goal: Goal
    start: int  # `moves` are legal after this many of the record's moves
    end: int  # the index of the record's move that ended the turn
    moves: tuple[Move, ...]


class Bots:
    levels: Mapping[str, Player]
    uncovering: tuple[type[Move], ...] = ()  # moves that show a player new cards in the middle of the turn

    def seats_to_ask(self, state: Any) -> list[int]:
        """Those who may move now, in the order in which they get the chance."""
        return [state.turn]

    def win(self, view: Any) -> Hint | None:
        """How the seat in turn can win the round in this turn."""
        return None

    def goal_of(self, moves: Sequence[Move]) -> Goal | None:
        """What moves that do not win the round achieve, if it has a name."""
        return None
