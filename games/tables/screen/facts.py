from dataclasses import dataclass
from typing import Any

from games import catalog
from games.tables.models import Stage
from games.tables.play import Lesson, Play, Step
from games.tables.screen.coaching import Advice
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.memory import TableMemory
from games.tables.storage.setup import Occupant


@dataclass(slots=True)
class ScreenFacts:
    """What one screen may know: the view of the seat that it shows, and what is public."""

    table_id: int
    kind: str
    stage: str
    version: int
    view: Any
    flow: TableMemory
    viewer: ScreenRights
    present: frozenset[int] | None
    advice: Advice | None

    @property
    def play(self) -> Play:
        return catalog.table(self.kind).play

    @property
    def occupants(self) -> tuple[Occupant, ...]:
        return self.viewer.seating.occupants

    @property
    def in_play(self) -> bool:
        """Cards are being played: the game is neither between rounds nor over."""
        return self.stage == Stage.PLAYING and self.view.phase != "deal"

    @property
    def turn_is_here(self) -> bool:
        """A person at this device is in turn, though a shared device may not be showing their cards yet."""
        return self.in_play and self.view.turn in self.viewer.seats and not self.flow.robots[self.view.turn]

    @property
    def is_my_turn(self) -> bool:
        return self.turn_is_here and self.view.seat == self.view.turn

    @property
    def lesson(self) -> Lesson | None:
        return self.play.lesson if self.viewer.seating.is_lesson else None

    @property
    def lesson_step(self) -> Step | None:
        return lesson.step_at(self.flow.moves) if (lesson := self.lesson) else None

    @property
    def may_ask_for_hint(self) -> bool:
        is_allowed = self.is_my_turn and self.occupants[self.view.turn].hints and not self.lesson_step
        return is_allowed and catalog.table(self.kind).screen.hints is not None

    @property
    def next_hint(self) -> int | None:
        """The stage of the hint to offer, 0 when all has been told, and None where there are no hints."""
        if not self.may_ask_for_hint or not self.view.hand:
            return None
        return self.advice.next_stage if self.advice else 1
