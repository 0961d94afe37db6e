"""The shape and likely length of a tournament that has not been played yet."""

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


def forecast(tournament: Tournament, entrants: int) -> Forecast:
    """A round lasts as long as its largest table."""
    stages = stages_for(tournament, entrants)
    playing = sum(_round_minutes(tournament, max(stage.sizes)) for stage in stages)
    return Forecast(entrants, stages, playing + MINUTES_BETWEEN_ROUNDS * (len(stages) - 1))


def stages_for(tournament: Tournament, entrants: int) -> list[Stage]:
    if tournament.is_knockout:
        return list(bracket(entrants, tournament.table_size, tournament.advance))
    stages = [Stage(tuple(table_sizes(entrants, tournament.table_size)))] * tournament.round_count
    if tournament.format == Format.FINAL:
        stages.append(Stage((min(tournament.final_size, entrants),)))
    return stages


def _round_minutes(tournament: Tournament, players: int) -> int:
    minutes = likely_minutes(tournament.kind, tournament.options, players)
    return min(minutes, tournament.time_limit + MINUTES_TO_FINISH_A_HAND) if tournament.time_limit else minutes
