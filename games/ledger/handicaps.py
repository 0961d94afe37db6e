"""Help for a weaker player. A level belongs to a seat; records and exports list the levels among the house rules."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext as _

from config.runtime.refusal import Refused
from games import catalog
from games.rules.reading import Json
from games.rules.records import Record

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Handicaps:
    """What a level is worth in one game. As it stands, the game has none."""

    most = 0
    explanation: "StrOrPromise" = ""
    changes_scores = False

    def mark(self, level: int) -> str:
        """A few signs, the same in every language."""
        return str(level)

    def words(self, level: int) -> str:
        return str(level)

    def score(self, points: int, level: int) -> int:
        """What a round's points count for."""
        return points

    def fewest_points(self, score: int, level: int) -> int:
        return score

    def points(self, view: Any) -> Sequence[int]:
        """Those of the round that has just ended at a table, as the ledger keeps them: before any handicap."""
        scores: Sequence[int] = view.scores[-1]
        return scores

    def level_to_catch_up(self, level: int, own: float, others: float) -> int:
        """For a player who seldom wins at this level, from the totals that they and the others get."""
        return level

    def scores(self, rounds: Sequence[Sequence[int | None]], levels: Sequence[int]) -> Sequence[Sequence[int | None]]:
        if not any(levels):
            return rounds
        return [
            [points and self.score(points, level) for points, level in zip(row, levels, strict=True)] for row in rounds
        ]

    def points_in(self, record: Record) -> list[list[int]]:
        """Those of each of a record's rounds. Of any before its `start`, it tells only the scores."""
        levels = levels_in(record.options, len(record.players))
        rounds = [list(map(self.fewest_points, row, levels)) for row in record.first_state().scores]
        for state in record.states():
            if len(state.scores) > len(rounds):
                rounds.append(list(self.points(record.rules.view(state, None))))
        return rounds


class Handicap(NamedTuple):
    """A seat's, as pages show it. Level 0 is none, and false."""

    kind: str = ""
    level: int = 0

    def __bool__(self) -> bool:
        return bool(self.level)

    def __str__(self) -> str:
        return self._worth.words(self.level)

    @property
    def mark(self) -> str:
        return self._worth.mark(self.level)

    @property
    def _worth(self) -> Handicaps:
        return catalog.scoring(self.kind).handicaps


def require_level(kind: str, level: int) -> None:
    if not 0 <= level <= catalog.scoring(kind).handicaps.most:
        raise Refused(_("This game has no such handicap."))


def levels_in(options: Json, seats: int) -> list[int]:
    return list(options.get("handicaps", [0] * seats))


def as_house_rule(levels: Iterable[int]) -> Json:
    listed = list(levels)
    return {"handicaps": listed} if any(listed) else {}
