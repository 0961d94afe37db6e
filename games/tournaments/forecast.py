"""The shape and likely length of a tournament that has not been played yet."""

from collections import Counter
from dataclasses import dataclass

from games.ledger.house_rules import likely_minutes
from games.tournaments.models import Format, Tournament
from games.tournaments.seating import Stage, bracket, table_sizes

MINUTES_BETWEEN_ROUNDS = 5
MINUTES_TO_FINISH_A_HAND = 5


@dataclass(frozen=True)
class Forecast:
    entrants: int
    stages: list[Stage]
    minutes: int
    obstacle: str = ""  # why the rules cannot be played at one of its tables


def forecast(tournament: Tournament, entrants: int) -> Forecast:
    """A round lasts as long as its largest table."""
    stages = stages_for(tournament, entrants)
    largest = Counter(max(stage.sizes) for stage in stages)
    playing = sum(rounds * _round_minutes(tournament, players) for players, rounds in largest.items())
    minutes = playing + MINUTES_BETWEEN_ROUNDS * (len(stages) - 1)
    return Forecast(entrants, stages, minutes, _obstacle(tournament, stages))


def stages_for(tournament: Tournament, entrants: int) -> list[Stage]:
    if tournament.is_knockout:
        return list(bracket(entrants, tournament.table_size, tournament.advance))
    stages = [Stage(tuple(table_sizes(entrants, tournament.table_size)))] * tournament.round_count
    if tournament.format == Format.FINAL:
        stages.append(Stage((min(tournament.final_size, entrants),)))
    return stages


def _obstacle(tournament: Tournament, stages: list[Stage]) -> str:
    scoring = tournament.scoring
    sizes = sorted({size for stage in stages for size in stage.sizes if size in scoring.players})
    return next((found.reason for size in sizes if (found := scoring.obstacle(size, tournament.options))), "")


def _round_minutes(tournament: Tournament, players: int) -> int:
    minutes = likely_minutes(tournament.kind, tournament.options, players)
    return min(minutes, tournament.time_limit + MINUTES_TO_FINISH_A_HAND) if tournament.time_limit else minutes
