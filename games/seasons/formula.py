"""How games become a table. Plain Python: players and games are ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from games import catalog

DECIMALS = 6  # sums of weighted points are rounded, so that equal scores compare as equal

Seat = tuple[int | None, int, int | None]  # player, place, total
Ratings = Mapping[tuple[int, int], int]  # (game, player) -> the rating after that game


class PlayedGame(NamedTuple):
    """A finished game, and the people who were placed in it. Computer players are left out."""

    id: int
    kind: str
    day: date
    year_only: bool
    short: bool
    with_hints: bool
    with_stand_in: bool
    occasion: str
    seats: list[Seat]
    with_handicaps: bool = False


class Outcome(NamedTuple):
    """What one game gave one player. `value` is what it adds to the number that the season is ranked by."""

    value: float
    points: float
    won: bool
    medals: int
    beaten: int
    tied: int
    game: PlayedGame


@dataclass(frozen=True)
class Figures:
    """A player's season. `score` is the number that it is ranked by, bonus included."""

    score: float
    points: float
    wins: int
    medals: int
    games: int
    counted: int
    bonus: float


@dataclass(frozen=True)
class Formula:
    rank_by: str = "points"
    best_games: int | None = None
    minimum_games: int = 0
    count_short: bool = True
    count_hints: bool = True
    count_stand_ins: bool = True
    tournament_weight: float = 1
    counting: tuple[tuple[str, bool], ...] = ()  # by kind, what overrules a game's own switch for the year
    count_handicaps: bool = True

    def counts(self, kind: str) -> bool:
        return dict(self.counting).get(kind, catalog.get(kind).counts_for_year)

    def objection(self, game: PlayedGame) -> str:
        """Why the game does not count, or nothing if it does."""
        if len(game.seats) < 2:
            return "alone"
        if not self.counts(game.kind):
            return "game"
        if game.short and not self.count_short:
            return "short"
        if game.with_hints and not self.count_hints:
            return "hints"
        if game.with_stand_in and not self.count_stand_ins:
            return "stand-in"
        if game.with_handicaps and (not self.count_handicaps or self.rank_by == "rating"):
            return "handicaps"
        if game.occasion and not self.tournament_weight:
            return "tournament"
        return ""

    @catalog.remembering()
    def outcomes(self, games: Iterable[PlayedGame], ratings: Ratings) -> dict[int, list[Outcome]]:
        """Each player's outcomes of the games that count, in the order given."""
        found = defaultdict(list)
        for game in games:
            if self.objection(game):
                continue
            weight = self.tournament_weight if game.occasion else 1
            counts_medals = catalog.scoring(game.kind).counts_medals
            places = sorted([place for _, place, _ in game.seats])
            for player, place, total in game.seats:
                if player is None:
                    continue
                ahead, tied = places.index(place), places.count(place) - 1
                beaten = len(places) - 1 - ahead - tied
                medals = total if total and counts_medals else 0
                value = points = (beaten + tied / 2) * weight
                if self.rank_by == "wins":
                    value = 0 if ahead else weight
                elif self.rank_by == "medals":
                    value = medals * weight
                elif self.rank_by == "rating":
                    value = ratings.get((game.id, player), 0)  # the game may have ended since they were read
                found[player].append(Outcome(value, points, not ahead, medals, beaten, tied, game))
        return dict(found)

    def best(self, outcomes: Sequence[Outcome]) -> Sequence[Outcome]:
        """The outcomes that count. Of equally good games, the earlier one does."""
        if self.best_games is None:
            return outcomes
        return sorted(outcomes, key=lambda outcome: outcome[:4], reverse=True)[: self.best_games]

    def score(self, outcomes: Sequence[Outcome]) -> float:
        if self.rank_by == "rating":
            return mean_rating(latest_ratings([(outcome.game.kind, outcome.value) for outcome in outcomes]))
        values = [outcome.value for outcome in outcomes]
        if self.best_games is not None:
            values = sorted(values, reverse=True)[: self.best_games]
        return round(sum(values) / (len(values) if self.rank_by == "average" and values else 1), DECIMALS)

    def figures(self, outcomes: Sequence[Outcome], bonus: float) -> Figures:
        counted = self.best(outcomes)
        points = sum([outcome.points for outcome in counted]) + (bonus if self.rank_by == "points" else 0)
        return Figures(
            score=round(self.score(outcomes) + bonus, DECIMALS),
            points=round(points, DECIMALS),
            wins=sum([outcome.won for outcome in counted]),
            medals=sum([outcome.medals for outcome in counted]),
            games=len(outcomes),
            counted=len(counted),
            bonus=bonus,
        )

    def everyones_figures(
        self, outcomes: Mapping[int, Sequence[Outcome]], bonuses: Mapping[int, float]
    ) -> dict[int, Figures]:
        """A bonus is enough to be listed."""
        players = {**bonuses, **outcomes}
        return {player: self.figures(outcomes.get(player, ()), bonuses.get(player, 0)) for player in players}

    def places(self, figures: Mapping[int, Figures]) -> dict[int, int]:
        """The place of everyone with enough games. Players whom nothing splits share theirs: 1, 1, 3."""
        merits = {player: self._merit(own) for player, own in figures.items() if own.games >= self.minimum_games}
        return {player: 1 + sum(other > merit for other in merits.values()) for player, merit in merits.items()}

    def _merit(self, figures: Figures) -> tuple[float, ...]:
        if self.rank_by in ("wins", "medals"):
            return figures.score, figures.points, figures.wins, figures.medals
        return figures.score, figures.wins, figures.medals


def latest_ratings(after_games: Sequence[tuple[str, float]]) -> list[tuple[str, float, int]]:
    """For each kind of game: the rating after the last one played, and how many were played."""
    latest = dict(after_games)
    return [(kind, latest[kind], games) for kind, games in Counter(kind for kind, _ in after_games).items()]


def mean_rating(ratings: Sequence[tuple[str, float, int]]) -> int:
    played = sum(games for _, _, games in ratings)
    return round(sum(rating * games / played for _, rating, games in ratings))
