"""A player's results. They count finished games in which the player was placed; a shared first place is a win."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from django.db.models import Avg, Count, F, FilteredRelation, Q, QuerySet

from accounts.models import Family, Player
from games.ledger.kinds import contract_name
from games.ledger.models import Game, Participant, Score, Status
from games.rules.registry import GAMES

CONTRACT_GAMES = 100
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


def games_by_kind(player: Player) -> dict[str, int]:
    return dict(placings().filter(player=player).order_by().values_list("game__kind").annotate(Count("pk")))


class Result(NamedTuple):
    game_id: int
    day: date | None
    place: int
    total: int | None
    ruleset: str
    short: bool


class Period(NamedTuple):
    first_day: date
    win_share: float
    average: float | None


class ContractForm(NamedTuple):
    number: int
    average: float
    others: float  # the average of everyone else in the same games

    @property
    def name(self) -> str:
        return contract_name(self.number)

    @property
    def edge(self) -> float:
        return self.average - self.others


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
        columns = ("game_id", "game__played_on", "place", "total", "game__ruleset", "game__short")
        return list(map(Result._make, rows.values_list(*columns)))

    @cached_property
    def wins(self) -> int:
        return sum(result.place == 1 for result in self.results)

    @property
    def average_place(self) -> float:
        return fmean(result.place for result in self.results)

    @cached_property
    def streaks(self) -> tuple[int, int]:
        return streaks([result.place == 1 for result in self.results])

    @cached_property
    def ruleset(self) -> str:
        """The house rules that the player has played most whole games by."""
        counted = Counter(result.ruleset for result in self.results if not result.short)
        return min(counted, key=lambda ruleset: (-counted[ruleset], ruleset), default="")

    @cached_property
    def totals(self) -> dict[int, int]:
        """By game, the totals that can be compared: those of whole games by the same house rules."""
        return {
            result.game_id: result.total
            for result in self.results
            if result.total is not None and not result.short and result.ruleset == self.ruleset
        }

    @property
    def average(self) -> float | None:
        return fmean(self.totals.values()) if self.totals else None

    @cached_property
    def best(self) -> tuple[int, int] | None:
        """The game with the best total, and that total."""
        choose = min if GAMES[self.kind].lowest_wins else max
        return choose(self.totals.items(), key=lambda item: item[1], default=None)

    @cached_property
    def period(self) -> str:
        """The step of the form chart: the smallest that keeps it short."""
        days = [result.day for result in self.results if result.day]
        span = (days[-1] - days[0]).days if days else 0
        return "day" if span <= 45 else "month" if span <= 730 else "year"

    def form(self) -> list[Period]:
        periods, length = defaultdict(list), {"year": 1, "month": 2, "day": 3}[self.period]
        for result in self.results:
            if day := result.day:
                periods[(day.year, day.month, day.day)[:length]].append(result)
        return [
            Period(
                date(*(*start, 1, 1)[:3]),
                100 * fmean(result.place == 1 for result in results),
                fmean(totals)
                if (totals := [self.totals[r.game_id] for r in results if r.game_id in self.totals])
                else None,
            )
            for start, results in periods.items()
        ]

    def contracts(self) -> list[ContractForm]:
        """Best first, against the others at the table, since a later contract costs everyone more."""
        games = [result.game_id for result in self.results if result.ruleset == self.ruleset][-CONTRACT_GAMES:]
        scores = Score.objects.filter(
            round__game__in=games, round__contract__isnull=False, participant__removed=False, superseded_by=None
        )
        own = Q(participant__player=self.player)
        averages = scores.values_list("round__contract").annotate(
            own=Avg("value", filter=own), others=Avg("value", filter=~own)
        )
        forms = [ContractForm(*row) for row in averages if None not in row]
        return sorted(forms, key=lambda form: (form.edge, form.number))


class Duel(NamedTuple):
    """How often a player finished ahead of, level with and behind a rival in one of the games."""

    kind: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def meetings(player: Player, rival: Player) -> QuerySet[Game]:
    """The games in which both were placed, joined to their seats as `own_seat` and `their_seat`."""
    games = Game.objects.filter(family_id=player.family_id, status=Status.FINISHED).annotate(
        own_seat=FilteredRelation("participants", condition=Q(participants__player=player)),
        their_seat=FilteredRelation("participants", condition=Q(participants__player=rival)),
    )
    return games.filter(own_seat__place__isnull=False, their_seat__place__isnull=False)


def duels(player: Player, rival: Player) -> list[Duel]:
    theirs = F("their_seat__place")
    counted = (
        meetings(player, rival)
        .values_list("kind")
        .annotate(
            ahead=Count("pk", filter=Q(own_seat__place__lt=theirs)),
            level=Count("pk", filter=Q(own_seat__place=theirs)),
            behind=Count("pk", filter=Q(own_seat__place__gt=theirs)),
        )
    )
    return [Duel(*row) for row in counted.order_by("-kind")]
