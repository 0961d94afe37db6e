"""Ready-made tournaments, each fitted to its length by the forecast."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games import catalog
from games.ledger.house_rules import Preset, table_sizes
from games.rules.reading import Json
from games.tournaments.forecast import MINUTES_BETWEEN_ROUNDS, MINUTES_TO_FINISH_A_HAND, Forecast, forecast
from games.tournaments.models import Format, Tournament

USUAL_TABLE = 4
MOST_AT_ONE_TABLE = 6  # so few are not split up
SHORTEST_TIME_LIMIT = 10


class Occasion(NamedTuple):
    key: str
    name: object
    length: object
    minutes: int
    format: Format
    rounds: int  # if the game allows


FAMILY_CUP = Occasion("family", _("Family cup"), _("One hour"), 60, Format.ROUNDS, 2)
OCCASIONS = (
    Occasion("quick", _("Quick cup"), _("Half an hour"), 30, Format.ROUNDS, 2),
    FAMILY_CUP,
    Occasion("evening", _("Evening cup"), _("Two hours"), 120, Format.FINAL, 3),
    Occasion("club", _("Club night"), _("Three hours"), 180, Format.SWISS, 4),
)


@dataclass(frozen=True)
class SetUp:
    occasion: Occasion
    settings: Json  # by the names of the tournament's fields
    game_length: Preset | None
    forecast: Forecast

    @property
    def minutes_off(self) -> int:
        return abs(self.forecast.minutes - self.occasion.minutes)

    @property
    def fits(self) -> bool:
        return self.minutes_off <= max(5, self.occasion.minutes / 10) and not self.forecast.obstacle

    @property
    def flaws(self) -> float:
        """Worst is that the tables' winners never meet, and next that a clock cuts the games short."""
        stages = self.forecast.stages
        never_meet = len(stages) == 1 and len(stages[0].sizes) > 1
        rounds_off: int = abs(self.settings["round_count"] - self.occasion.rounds)
        return never_meet + 0.3 * self.is_timed + 0.1 * rounds_off + self.minutes_off / self.occasion.minutes

    @property
    def is_timed(self) -> bool:
        return self.settings["time_limit"] is not None


def set_ups(kind: str, options: Json, entrants: int) -> list[SetUp]:
    """One for each occasion that can be played in its time by so many, and by these house rules."""
    found = []
    for occasion in OCCASIONS:
        if fitting := [each for each in _candidates(occasion, kind, options, entrants) if each.fits]:
            found.append(min(fitting, key=lambda each: each.flaws))
    return found


def _candidates(occasion: Occasion, kind: str, options: Json, entrants: int) -> Iterator[SetUp]:
    sizes = table_sizes(kind, options)
    wanted = entrants if entrants <= MOST_AT_ONE_TABLE and entrants in sizes else USUAL_TABLE
    size = min(sizes, key=lambda size: abs(size - wanted), default=wanted)
    format = occasion.format if entrants > size else Format.ROUNDS
    lengths: list[Preset | None] = [*catalog.scoring(kind).lengths(options)] or [None]
    for length in lengths:
        rules = options | length.options if length else options
        for rounds in range(1, occasion.minutes // SHORTEST_TIME_LIMIT + 1):
            shape = {"format": format.value, "table_size": size, "final_size": size, "round_count": rounds}
            whole = forecast(Tournament(kind=kind, options=rules, **shape), entrants)
            yield SetUp(occasion, shape | {"time_limit": None}, length, whole)
            if whole.minutes > occasion.minutes:
                limit = _time_limit(occasion.minutes, len(whole.stages))
                if limit < SHORTEST_TIME_LIMIT:
                    break
                timed = shape | {"time_limit": limit}
                yield SetUp(occasion, timed, length, forecast(Tournament(kind=kind, options=rules, **timed), entrants))


def _time_limit(minutes: int, stages: int) -> int:
    """For each stage, in whole fives."""
    playing = minutes - MINUTES_BETWEEN_ROUNDS * (stages - 1)
    return 5 * round((playing / stages - MINUTES_TO_FINISH_A_HAND) / 5)
