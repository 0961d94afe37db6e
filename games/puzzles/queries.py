"""Who has solved today's puzzles, and for how many days in a row."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Family, Player
from accounts.queries import members
from games import catalog
from games.bots.puzzles import EFFORTS
from games.puzzles.models import Attempt, Streak
from games.tables.models import Stage

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Offer:
    game: catalog.GameType
    solvers: list[Player]
    is_solved: bool  # by the one who asks


@dataclass(frozen=True)
class Today:
    day: date
    offers: list[Offer]
    streaks: list[tuple[Player, int]]  # of two days or more, the longest first

    levels = range(len(EFFORTS))

    @property
    def level(self) -> int:
        return level_on(self.day)


def games_with_puzzles() -> dict[str, catalog.GameType]:
    return {kind: game for kind, game in catalog.GAME_TYPES.items() if game.table and game.table.puzzle}


def day_in(family: Family) -> date:
    return timezone.localdate(timezone=family.zone)


def level_on(day: date) -> int:
    """Monday's is the easiest, and Sunday's the hardest."""
    return day.weekday()


def solved(family: Family) -> QuerySet[Attempt]:
    return Attempt.objects.filter(puzzle__family=family, table__stage=Stage.FINISHED, table__host__isnull=False)


def today_for(member: Player) -> Today:
    family, day = member.family, day_in(member.family)
    players, wins = list(members(family)), set(solved(family).values_list("table__host", "puzzle__kind", "puzzle__day"))
    runs = defaultdict[int, list[tuple[date, date]]](list)
    for player_id, _kind, solved_on in wins:
        runs[player_id].append((solved_on, solved_on))
    for streak in Streak.objects.filter(player__family=family):
        runs[streak.player_id].append((streak.first_day, streak.last_day))
    offers = [
        Offer(game, [each for each in players if (each.pk, kind, day) in wins], (member.pk, kind, day) in wins)
        for kind, game in games_with_puzzles().items()
    ]
    streaks = [(player, days) for player in players if (days := _days_in_a_row(runs[player.pk], day)) > 1]
    return Today(day, offers, sorted(streaks, key=lambda streak: -streak[1]))


def _days_in_a_row(runs: Iterable[tuple[date, date]], today: date) -> int:
    """Up to today, or up to yesterday while there is still time. The runs may overlap."""
    latest_first = sorted(runs, key=lambda run: run[1], reverse=True)
    if not latest_first or latest_first[0][1] < today - DAY:
        return 0
    began, ended = latest_first[0]
    for first, last in latest_first:
        if last >= began - DAY:
            began = min(began, first)
    return (ended - began).days + 1


def data_of(player: Player) -> dict[str, object]:
    attempts = Attempt.objects.filter(table__host=player).order_by("pk")
    return {
        "attempts": [
            {"game": kind, "date": day, "solved": stage == Stage.FINISHED}
            for kind, day, stage in attempts.values_list("puzzle__kind", "puzzle__day", "table__stage")
        ],
        "streaks": list(player.streaks.order_by("first_day").values("first_day", "last_day")),
    }
