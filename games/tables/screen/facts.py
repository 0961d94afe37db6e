from dataclasses import dataclass
from typing import Any

from games import catalog
from games.tables.models import Stage
from games.tables.screen.coaching import Advice
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.memory import TableMemory


@dataclass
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

    def __post_init__(self) -> None:
        """Every part asks these, so they are worked out once for each frame."""
        view, seating = self.view, self.viewer.seating
        self.play = catalog.table(self.kind).play
        self.occupants = seating.occupants
        self.lesson = self.play.lesson if seating.is_lesson else None
        self.lesson_step = self.lesson.step_at(self.flow.moves) if self.lesson else None
        # Cards are being played: the game is neither between rounds nor over.
        self.in_play: bool = self.stage == Stage.PLAYING and view.phase != "deal"
        # A person at this device is in turn, though a shared device may not be showing their cards yet.
        self.turn_is_here = self.in_play and view.turn in self.viewer.seats and not self.flow.robots[view.turn]
        self.is_my_turn: bool = self.turn_is_here and view.seat == view.turn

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
