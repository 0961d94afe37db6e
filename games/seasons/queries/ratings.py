"""A skill rating for each game, derived from the ledger in the order of play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast

from accounts.models import Family, Player
from config.runtime.jobs import compute_anywhere
from games.ledger.models import Game
from games.ledger.queries import finished_games
from games.ledger.queries.games import kinds_among
from games.seasons.formula import Ratings
from games.seasons.queries.games import until_ledger_changes, years_played
from games.seasons.skill import NEWCOMER, Placed, Skills, rate, shown

START = shown(NEWCOMER)
LONG_HISTORY = 20_000  # games; fewer are rated sooner than a worker process starts


class Contest(NamedTuple):
    game: int
    kind: str
    day: date
    seats: list[Placed]


class Step(NamedTuple):
    day: date
    game: int
    player: int
    before: int
    after: int


@dataclass(frozen=True)
class RatedYear:
    opening: dict[int, int]  # the rating that each player brought into the year
    steps: list[Step]


@dataclass(frozen=True)
class RatingRow:
    player: Player
    rating: int
    change: int
    games: int


def rated_year(family: Family, year: int, kind: str) -> RatedYear:
    def read() -> RatedYear:
        skills = _brought_into(family, year, kind)
        opening = {player: shown(skill) for player, skill in skills.items()}
        return RatedYear(opening, list(_steps(skills, finished_games(family).filter(kind=kind, played_on__year=year))))

    return until_ledger_changes(family, ("ratings", year, kind), read)


def rating_table(rated: RatedYear, players: dict[int, Player]) -> list[RatingRow]:
    """At the end of the year, highest first. Those who did not play that year come last."""
    latest = rated.opening | {step.player: step.after for step in rated.steps}
    games = Counter(step.player for step in rated.steps)
    rows = [
        RatingRow(players[player], rating, rating - rated.opening.get(player, START), games[player])
        for player, rating in latest.items()
        if player in players
    ]
    return sorted(rows, key=lambda row: (not row.games, -row.rating, row.player.name))


def steps_of_year(family: Family, year: int, kind: str = "") -> list[Step]:
    kinds = [kind] if kind else kinds_among(family, finished_games(family).filter(played_on__year=year))
    return [step for each in kinds for step in rated_year(family, year, each).steps]


def ratings_after_games(family: Family, year: int, kind: str = "") -> Ratings:
    return {(step.game, step.player): step.after for step in steps_of_year(family, year, kind)}


def ratings_through(games: QuerySet[Game]) -> Ratings:
    """`games` are the whole histories of any number of families, in the order of play."""
    by_kind: dict[str, Skills] = defaultdict(dict)
    ratings: dict[tuple[int, int], int] = {}
    for game, kind, _day, seats in _contests(games):
        rate(skills := by_kind[kind], seats)
        ratings |= {(game, player): shown(skills[player]) for player, _ in seats if player}
    return ratings


def _brought_into(family: Family, year: int, kind: str) -> Skills:
    """One pass through the history serves every year, so it need not go past the start of the latest."""
    latest = max([year, *years_played(family)])

    def read() -> dict[int, Skills]:
        if _before(family, latest, kind).count() > LONG_HISTORY:
            return compute_anywhere(_at_years_ends, family, latest, kind)
        return _at_years_ends(family, latest, kind)

    at_end = until_ledger_changes(family, ("skills", latest, kind), read)
    return at_end.get(max((each for each in at_end if each < year), default=0), {})


def _before(family: Family, year: int, kind: str) -> QuerySet[Game]:
    return finished_games(family).filter(kind=kind, played_on__year__lt=year)


def _at_years_ends(family: Family, before: int, kind: str) -> dict[int, Skills]:
    skills: Skills = {}
    at_end = {}
    for year, contests in groupby(_contests(_before(family, before, kind)), lambda contest: contest.day.year):
        for contest in contests:
            rate(skills, contest.seats)
        at_end[year] = dict(skills)
    return at_end


def _steps(skills: Skills, games: QuerySet[Game]) -> Iterator[Step]:
    for game, _kind, day, seats in _contests(games):
        before = {player: shown(skills.get(player, NEWCOMER)) for player, _ in seats if player}
        rate(skills, seats)
        yield from (Step(day, game, player, rating, shown(skills[player])) for player, rating in before.items())


def _contests(games: QuerySet[Game]) -> Iterator[Contest]:
    """The games that are rated. A whole history passes through here, so it reads far less than `played_games`."""
    rated = games.filter(played_on__isnull=False, with_handicaps=False)
    people = rated.filter(participants__bot_level="", participants__place__isnull=False)
    day = Cast("played_on", CharField())  # or the database's driver would parse it for every seat
    rows = people.order_by(*games.query.order_by, "participants__seat").values_list(
        "pk", "kind", day, "participants__player", "participants__place"
    )
    for (game, kind, text), own in groupby(rows.iterator(), itemgetter(0, 1, 2)):
        if len(seats := [row[3:] for row in own]) > 1:
            yield Contest(game, kind, date.fromisoformat(text), seats)
