"""What the server needs of a game to run it at a table. The defaults suit a game in which each moves in turn."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules.base import AnyRules
from games.rules.moves import Move, SeatMove
from games.rules.reading import Json, Node
from games.tables.storage.memory import Event, TableMemory, Wish

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Step:
    move: SeatMove
    text: "StrOrPromise"

    def accepts(self, move: Move) -> bool:
        return move == self.move


@dataclass(frozen=True, eq=False)
class Lesson:
    """A prepared position, a script of moves, and then free play. The learner has seat 0, the computer the others."""

    options: Json
    start: Json
    steps: tuple[Step, ...]
    free_play: "StrOrPromise"  # shown once the script has run out
    players: int = 2

    def step_at(self, moves_made: int) -> Step | None:
        """The script's next step, or None once play is free."""
        return self.steps[moves_made] if moves_made < len(self.steps) else None

    def text_at(self, moves_made: int) -> "StrOrPromise":
        return step.text if (step := self.step_at(moves_made)) else self.free_play

    def allows(self, moves_made: int, moves: Sequence[Move]) -> bool:
        return all(step.accepts(move) for move, step in zip(moves, self.steps[moves_made:], strict=False))


class OutOfTurn:
    """A move that others may make out of turn, and the window in which the seat in turn waits for them to."""

    move: type[SeatMove] | None = None
    opened_by: type[SeatMove] | None = None
    wishes: Collection[str] = ()  # what a player can leave a standing order to make the move for

    def seats(self, position: Any) -> list[int]:
        """Those that may make the move just now. `position` is a state or a view."""
        return []

    def is_made(self, state: Any, seat: int) -> bool:
        """Whether the seat's move stands already, so that one more is only a double tap."""
        return False

    def held_move(self, state: Any) -> SeatMove | None:
        """The move of the seat in turn that is put off while the window is open."""
        return None

    def wish_name(self, what: str) -> Hashable:
        """`str()` puts it into the active language."""
        return what

    def is_wished(self, state: Any, what: str) -> bool:
        """Whether the move would now be made for this."""
        return False

    def ends_wish(self, state: Any, move: Move, wish: Wish) -> bool:
        """Whether a move made in the state does away with the wish. The end of a round always does."""
        return False

    def owed(self, state: Any, flow: TableMemory) -> list[SeatMove]:
        """The moves that people's wishes call for just now, from the seat in turn onwards."""
        if not flow.wishes or self.move is None:
            return []
        free = {seat for seat in self.seats(state) if not flow.robots[seat] and seat not in flow.passed}
        seats = {seat for seat, what in flow.wishes if seat in free and self.is_wished(state, what)}
        return [self.move(seat) for seat in sorted(seats, key=lambda seat: (seat - state.turn) % len(flow.robots))]

    def window_ends(self, position: Any, flow: TableMemory) -> float:
        """When the window closes; 0 if it waits for no person."""
        undecided = flow.window_ends and any(
            not flow.robots[seat] and seat not in flow.passed for seat in self.seats(position)
        )
        return flow.window_ends if undecided else 0


class RoundEnd(NamedTuple):
    """What is kept of a round beside its scores."""

    out: int | None = None  # the seat that ended it
    contract: int | None = None  # stored as `Round.contract`
    event: Event | None = None  # for the log


class Play:
    rules: AnyRules
    # For every `Level`, or for none: a function from a seat's view and a seed to its next moves.
    # It is called in another process, so it must come from a module that needs no Django.
    computer_players: Mapping[str, Callable[[Any, int], list[Move]]] = {}
    lesson: Lesson | None = None  # it needs computer players
    out_of_turn = OutOfTurn()

    # Choosing the game, and its lobby
    pitch: "StrOrPromise" = ""
    sample_cards = ""
    quick_opponents = 1
    youngest_first = False
    first_seat_does: "StrOrPromise" = _("begins")

    def settings_fields(self) -> dict[str, forms.Field]:
        """The lobby's fields for columns of the table that only this game uses."""
        return {}

    def describe_length(self, house_rules: Json) -> str:
        return ""

    def read_gesture(self, state: Any, nodes: Sequence[Node]) -> list[Move]:
        """The moves that a screen has sent. A game may refuse a legal one that was hardly meant."""
        return [self.rules.read_move(node) for node in nodes]

    def event(self, state: Any, move: Move) -> Event:
        """The log's line for a move, from what lay face up in the state that it was made in."""
        return Event(move.name, move.seat) if isinstance(move, SeatMove) else Event(move.name)

    def events(self, steps: Sequence[tuple[Any, Move]]) -> list[Event]:
        """The log's account of a gesture. `steps` are its moves, each with the state it was made in."""
        return [self.event(state, move) for state, move in steps]

    def account(self, steps: Sequence[tuple[Any, Move]], after: Any) -> list[Event]:
        """A gesture's `events`, with the shuffle that it needed and the end of the round that it brought."""
        before, move = steps[0]
        shuffled = [Event("shuffle")] if move.shuffle and isinstance(move, SeatMove) else []
        ending = self.round_end(before, after).event if len(after.scores) > len(before.scores) else None
        return [*shuffled, *self.events(steps), *([ending] if ending else [])]

    def first_gesture(self, plan: Sequence[Move]) -> Sequence[Move]:
        """As much of a computer player's plan as is made without a pause."""
        return plan[:1]

    def round_end(self, before: Any, after: Any) -> RoundEnd:
        """`before` and `after` are the states round the move that ended a round."""
        return RoundEnd()

    def may_end_on_time(self, before: Any, after: Any) -> bool:
        """Whether it is fair to stop after this move, if the time is up."""
        return bool(after.phase == "deal")

    def counts(self, record: Json) -> list[dict[str, int]]:
        """What the ledger keeps for each seat of a finished game, beside its scores."""
        return []
