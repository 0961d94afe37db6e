"""What a table remembers beside the cards: who it waits for, what can be undone, and what just happened."""

import json
from typing import NamedTuple

from games.rules.reading import Json

LOG_LENGTH = 6

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Event(NamedTuple):
    """A line of the table's log. It holds only what everyone at the table saw."""

    what: str
    seat: int = -1
    card: str = ""
    source: int = -1  # a place on the table, as the game numbers them
    target: int = -1  # such a place, or a seat
    amount: int = 0
    number: int = 0  # counts the table's events, so that a screen can tell which are new to it
    onto: str = ""  # what the card was put on: another card, or the game's word for it


class Wish(NamedTuple):
    """A standing order to move out of turn, such as to knock for any queen."""

    seat: int
    what: str  # one of `OutOfTurn.wishes`


class Nudge(NamedTuple):
    by: int
    to: int
    at: float


class TableMemory(NamedTuple):
    robots: tuple[str, ...] = ()  # for each seat, the level of the computer playing it just now, or ""
    events: tuple[Event, ...] = ()
    moves: int = 0
    since: float = 0  # when the present wait began
    turn_began: int = 0  # the version at which the seat in turn got it
    window_ends: float = 0  # see `games.tables.play.OutOfTurn`
    passed: tuple[int, ...] = ()  # seats that will not move out of turn in this window
    draw_waiting: bool = False  # the seat in turn has asked for the move that the window holds back
    robots_to_ask: bool = False  # computer players have yet to say whether they move out of turn
    ready: tuple[int, ...] = ()  # for the next deal
    undo_steps: int = 0
    undo_from: int = 0  # the version at which the checkpoint was taken
    plan: tuple[Json, ...] = ()  # the rest of a computer player's turn; as secret as its hand
    points: tuple[tuple[int, ...], ...] = ()  # each round's before the handicaps, at a table that has any
    wishes: tuple[Wish, ...] = ()  # each is its seat's secret
    # Only at an unhurried table:
    last_turns: tuple[int, ...] = ()  # for each seat, the version of the last move that a person made in its turn
    nudges: tuple[Nudge, ...] = ()  # the last day's
    reminded: float = 0  # the `since` of the last wait in which the seat in turn was reminded

    @property
    def people(self) -> list[int]:
        return [seat for seat, level in enumerate(self.robots) if not level]

    def wishes_of(self, seat: int | None) -> tuple[str, ...]:
        return tuple(wish.what for wish in self.wishes if wish.seat == seat)

    def last_turn_of(self, seat: int) -> int:
        return self.last_turns[seat] if self.last_turns else 0

    def nudge_for(self, seat: int) -> Nudge | None:
        """The latest, if the seat has been nudged in the present wait."""
        return next((each for each in reversed(self.nudges) if each.to == seat and each.at >= self.since), None)

    def public(self) -> "TableMemory":
        return self._replace(plan=(), wishes=()) if self.plan or self.wishes else self

    def with_event(self, event: Event) -> tuple[Event, ...]:
        number = self.events[-1].number + 1 if self.events else 1
        return (*self.events[1 - LOG_LENGTH :], event._replace(number=number))

    def dump(self) -> str:
        return to_json(self._asdict())

    @classmethod
    def load(cls, text: str) -> "TableMemory":
        stored = json.loads(text)
        stored["events"] = [Event(*event) for event in stored["events"]]
        stored["points"] = list(map(tuple, stored.get("points", ())))
        stored["wishes"] = [Wish(*wish) for wish in stored.get("wishes", ())]
        stored["nudges"] = [Nudge(*nudge) for nudge in stored.get("nudges", ())]
        stored |= {name: tuple(value) for name, value in stored.items() if isinstance(value, list)}
        return cls(**stored)
