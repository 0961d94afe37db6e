"""A skill rating for each game, derived from the ledger in the order of play."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from accounts.models import Family, Player
from games import catalog
from games.seasons.formula import PlayedGame, Ratings
from games.seasons.queries.games import digest, played_games, remembered, until_ledger_changes

MODEL = BradleyTerryFull()  # unlike PlackettLuce, it treats tied players alike
START, SCALE = 1000, 20
STRETCH = 200  # games rated in one go and remembered; a change costs only the stretches from it onwards

Skills = dict[int, tuple[float, float]]  # player -> mu, sigma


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
        steps = _all_steps(family, kind)
        opening = {step.player: step.after for step in steps if step.day.year < year}
        return RatedYear(opening, [step for step in steps if step.day.year == year])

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
    return [step for each in ([kind] if kind else catalog.GAME_TYPES) for step in rated_year(family, year, each).steps]


def ratings_after_games(family: Family, year: int, kind: str = "") -> Ratings:
    return {(step.game, step.player): step.after for step in steps_of_year(family, year, kind)}


def _all_steps(family: Family, kind: str) -> list[Step]:
    games = [game for game in played_games(family, kind=kind) if len(game.seats) > 1]
    skills: Skills = {}
    steps, history = [], ""
    for first in range(0, len(games), STRETCH):
        stretch = games[first : first + STRETCH]
        history = digest((history, [(game.id, game.day.toordinal(), game.seats) for game in stretch]))
        skills, more = remembered(history, partial(_rate, skills, stretch))
        steps += more
    return steps


def _rate(skills: Skills, games: list[PlayedGame]) -> tuple[Skills, list[Step]]:
    skills, steps = dict(skills), []
    for game in games:
        before = [MODEL.rating(*skills.get(player or 0, (None, None))) for player, _, _ in game.seats]
        after = MODEL.rate([[rating] for rating in before], ranks=[place for _, place, _ in game.seats])
        for (player, _, _), old, [new] in zip(game.seats, before, after, strict=True):
            if player is not None:
                skills[player] = new.mu, new.sigma
                steps.append(Step(game.day, game.id, player, _shown(old.ordinal()), _shown(new.ordinal())))
    return skills, steps


def _shown(ordinal: float) -> int:
    return round(START + SCALE * ordinal)
