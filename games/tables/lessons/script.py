from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.rules.moves import SeatMove
from games.rules.reading import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Step:
    move: SeatMove
    text: "StrOrPromise"


@dataclass(frozen=True, eq=False)
class Lesson:
    """The learner has seat 0, and computer players the others."""

    options: Json
    start: Json
    steps: tuple[Step, ...]
    free_play: "StrOrPromise"  # shown once the script has run out

    def text_at(self, moves_made: int) -> "StrOrPromise":
        return self.steps[moves_made].text if moves_made < len(self.steps) else self.free_play

    @property
    def players(self) -> int:
        return len(self.start["hands"])
