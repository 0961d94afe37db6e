from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from games import catalog
from games.tables.models import Stage
from games.tables.screen.coaching import Advice
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.memory import TableMemory
from games.tables.storage.setup import Occupant
from games.tables.storage.snapshot import Snapshot


@dataclass(eq=False)
class PublicFacts:
    """What everyone at a table may know. Its screens share one of these for each version, and what is drawn from it."""

    kind: str
    stage: str
    version: int
    view: Any  # an onlooker's
    flow: TableMemory
    occupants: tuple[Occupant, ...]
    present: frozenset[int] | None

    def __post_init__(self) -> None:
        side = catalog.table(self.kind)
        self.play, self.screen = side.play, side.screen
        # Cards are being played: the game is neither between rounds nor over.
        self.in_play: bool = self.stage == Stage.PLAYING and self.view.phase != "deal"
        self.window_ends = self.play.out_of_turn.window_ends(self.view, self.flow)
        self.parts = self.screen.public_parts(self)


@lru_cache(256)
def public_facts(snapshot: Snapshot, occupants: tuple[Occupant, ...], present: frozenset[int] | None) -> PublicFacts:
    view, flow = snapshot.rules.view(snapshot.state, None), snapshot.flow.public()
    return PublicFacts(snapshot.kind, snapshot.stage, snapshot.version, view, flow, occupants, present)


@dataclass
class ScreenFacts:
    """What one screen may know: the view of the seat that it shows, and what is public."""

    table_id: int
    public: PublicFacts
    view: Any
    viewer: ScreenRights
    advice: Advice | None
    wishes: tuple[str, ...] = ()  # the seat's own

    def __post_init__(self) -> None:
        """Every part asks these, so they are worked out once for each frame."""
        view, public = self.view, self.public
        self.kind, self.stage, self.in_play = public.kind, public.stage, public.in_play
        self.play, self.flow, self.occupants = public.play, public.flow, public.occupants
        self.lesson = self.play.lesson if self.viewer.seating.is_lesson else None
        self.lesson_step = self.lesson.step_at(self.flow.moves) if self.lesson else None
        self.puzzle = catalog.table(self.kind).puzzle if self.viewer.seating.is_puzzle else None
        # A person at this device is in turn, though a shared device may not be showing their cards yet.
        self.turn_is_here = self.in_play and view.turn in self.viewer.seats and not self.flow.robots[view.turn]
        self.is_my_turn: bool = self.turn_is_here and view.seat == view.turn

    @property
    def may_ask_for_hint(self) -> bool:
        is_allowed = self.is_my_turn and self.occupants[self.view.turn].hints and not self.lesson_step
        return is_allowed and self.public.screen.hints is not None

    @property
    def next_hint(self) -> int | None:
        """The stage of the hint to offer, 0 when all has been told, and None where there are no hints."""
        if not self.may_ask_for_hint or not self.view.hand:
            return None
        return self.advice.next_stage if self.advice else 1
