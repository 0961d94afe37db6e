"""A player's results. They count finished games in which the player was placed; a shared first place is a win."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Count, F, Q, QuerySet, TextField
from django.db.models.functions import Cast

from accounts.models import Family, Player
from games.ledger.models import Participant, Status
from games.ledger.queries.games import finished_games, kinds_among, kinds_in_order, scoring_by

if TYPE_CHECKING:
    from games.ledger.scoring_side import Scoring

PERIODS = {"year": len("2025"), "month": len("2025-04"), "day": len("2025-04-18")}
PLAY_ORDER = (F("game__played_on").asc(nulls_first=True), F("game__ended_at").asc(nulls_first=True), F("game_id").asc())


def placings() -> QuerySet[Participant]:
    return Participant.objects.filter(game__status=Status.FINISHED, place__isnull=False)


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0


def tallies(family: Family) -> dict[int, Tally]:
    """By the player's id."""
    counted = placings().filter(game__family=family).order_by().values_list("player")
    return {pk: Tally(*tally) for pk, *tally in counted.annotate(games=Count("*"), wins=Count("pk", filter=Q(place=1)))}


def kinds_of(player: Player, also: str = "") -> list[str]:
    """The tabs of a player's page."""
    shown = kinds_among(player.family, finished_games(player.family).filter(participants__player=player), also)
    return [kind for kind in kinds_in_order(player.family) if kind in shown]


def usual_kind(player: Player) -> str:
    """The game that a player's page opens on: the first of those that they have played."""
    played, kinds = placings().filter(player=player), kinds_of(player)
    return next((kind for kind in kinds if played.filter(game__kind=kind).exists()), kinds[0])


class Result(NamedTuple):
    game_id: int
    day: str | None  # as ISO text, whose first characters name its month or year
    place: int
    total: int | None
    ruleset: str
    short: bool
    with_handicaps: bool = False


class Period(NamedTuple):
    first_day: date
    win_share: float
    average: float | None


def streaks(won: Sequence[bool]) -> tuple[int, int]:
    """The wins in a row now, and the most ever."""
    runs = [len(list(run)) if wins else 0 for wins, run in groupby(won)]
    return (runs[-1], max(runs)) if runs else (0, 0)


@dataclass
class Career:
    """One player's results in one of the games."""

    player: Player
    kind: str

    @cached_property
    def results(self) -> list[Result]:
        rows = placings().filter(player=self.player, game__kind=self.kind).order_by(*PLAY_ORDER)
        columns = ("game_id", Cast("game__played_on", TextField()), "place", "total", "game__ruleset", "game__short")
        return list(map(Result._make, rows.values_list(*columns, "game__with_handicaps")))

    @cached_property
    def places(self) -> list[int]:
        return [result.place for result in self.results]

    @property
    def wins(self) -> int:
        return self.places.count(1)

    @property
    def average_place(self) -> float:
        return fmean(self.places)

    @cached_property
    def streaks(self) -> tuple[int, int]:
        return streaks([place == 1 for place in self.places])

    @cached_property
    def ruleset(self) -> str:
        """The house rules that the player has played most whole games by."""
        counted = Counter(result.ruleset for result in self.results if not result.short)
        return min(counted, key=lambda ruleset: (-counted[ruleset], ruleset), default="")

    @cached_property
    def scoring(self) -> "Scoring":
        return scoring_by(self.player.family_id, self.kind, self.ruleset)

    @cached_property
    def totals(self) -> dict[int, int]:
        """By game, the totals that can be compared: those of whole games by the same house rules, without handicaps."""
        return {
            result.game_id: result.total
            for result in self.results
            if result.total is not None
            and not (result.short or result.with_handicaps)
            and result.ruleset == self.ruleset
        }

    @property
    def average(self) -> float | None:
        return fmean(self.totals.values()) if self.totals else None

    @cached_property
    def best(self) -> tuple[int, int] | None:
        """The game with the best total, and that total."""
        choose = min if self.scoring.lowest_wins else max
        return choose(self.totals.items(), key=lambda item: item[1], default=None)

    @cached_property
    def period(self) -> str:
        """The step of the form chart: the smallest that keeps it short."""
        days = [result.day for result in self.results if result.day]
        span = (date.fromisoformat(days[-1]) - date.fromisoformat(days[0])).days if days else 0
        return "day" if span <= 45 else "month" if span <= 730 else "year"

    def form(self) -> list[Period]:
        length, periods = PERIODS[self.period], []
        for start, group in groupby(self.results, key=lambda result: (result.day or "")[:length]):
            if start:
                results = list(group)
                wins = [result.place for result in results].count(1)
                totals = [self.totals[result.game_id] for result in results if result.game_id in self.totals]
                first_day = date.fromisoformat(f"{start}-01-01"[: PERIODS["day"]])
                periods.append(Period(first_day, 100 * wins / len(results), fmean(totals) if totals else None))
        return periods

    def contracts(self) -> Sequence[object]:
        return self.scoring.form_by_round(self)
