"""The games behind a number in the table, with a running sum that a child can follow."""

from dataclasses import dataclass

from accounts.models import Player
from games.seasons.formula import DECIMALS, Outcome, PlayedGame, latest_ratings, mean_rating
from games.seasons.models import Bonus, RankBy, Season
from games.seasons.queries.games import played_games
from games.seasons.queries.ratings import steps_of_year
from games.seasons.queries.tables import bonuses_in

GAMES = "games"
NUMBERS = (*RankBy.values, GAMES)


@dataclass(frozen=True)
class Line:
    game: PlayedGame
    gave: float
    so_far: float
    left_out: str = ""  # why the game does not count


@dataclass(frozen=True)
class Sum:
    from_games: float
    bonuses: list[Bonus]
    points: float
    games: int
    ratings: list[tuple[str, float, int]]

    @property
    def total(self) -> float:
        return self.from_games + float(sum(bonus.amount for bonus in self.bonuses))


def lines(season: Season, player: Player, kind: str, number: str) -> list[Line]:
    """Oldest first."""
    games = [
        game
        for game in played_games(season.family, year=season.year, kind=kind)
        if any(seat[0] == player.pk for seat in game.seats)
    ]
    formula = season.formula_of(kind)
    if number == RankBy.RATING:
        games = [game for game in games if formula.counts(game.kind)]
        steps = {
            step.game: step for step in steps_of_year(season.family, season.year, kind) if step.player == player.pk
        }
        return [Line(game, step.after - step.before, step.after) for game in games if (step := steps.get(game.id))]

    own = formula.outcomes(games, {}).get(player.pk, [])
    counted = {outcome.game.id for outcome in (own if number == GAMES else formula.best(own))}
    outcomes = {outcome.game.id: outcome for outcome in own}
    found, so_far = [], 0.0
    for game in games:
        outcome = outcomes.get(game.id)
        gave = _gave(outcome, number, season) if outcome else 0
        if number in (RankBy.WINS, RankBy.MEDALS) and not gave:
            continue
        if game.id in counted:
            so_far = round(so_far + gave, DECIMALS)
        found.append(Line(game, gave, so_far, "" if game.id in counted else formula.objection(game) or "not best"))
    return found


def bonuses_of(season: Season, player: Player, kind: str, number: str) -> list[Bonus]:
    return [bonus for bonus in bonuses_in(season, kind) if bonus.player == player and number == season.rank_by]


def add_up(found: list[Line], number: str, bonuses: list[Bonus]) -> Sum:
    games = sum(not line.left_out for line in found)
    from_games = last = found[-1].so_far if found else 0
    ratings = []
    if number == RankBy.RATING:
        ratings = latest_ratings([(line.game.kind, line.so_far) for line in found])
        from_games = mean_rating(ratings)
    elif number == RankBy.AVERAGE and games:
        from_games = last / games
    return Sum(from_games, bonuses, last, games, ratings)


def opponents(game: PlayedGame, player: Player, names: dict[int, Player]) -> dict[str, list[Player | None]]:
    own = next(place for who, place, _ in game.seats if who == player.pk)
    others = [(names.get(who or 0), place) for who, place, _ in game.seats if who != player.pk]
    return {
        "beaten": [other for other, place in others if place > own],
        "tied": [other for other, place in others if place == own],
        "ahead": [other for other, place in others if place < own],
    }


def _gave(outcome: Outcome, number: str, season: Season) -> float:
    if number == season.rank_by:
        return outcome.value
    return {"wins": outcome.won, "medals": outcome.medals, GAMES: 1}.get(number, outcome.points)
