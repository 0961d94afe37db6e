"""Who sits where. Plain Python: players are numbers, and the same seed always gives the same seating."""

from games.tournaments.seating.knockout import Stage, bracket, knockout_round
from games.tournaments.seating.plans import plan
from games.tournaments.seating.shapes import MAX_PLAYERS, MAX_ROUNDS, MAX_TABLE_SIZE, Seating, table_sizes
from games.tournaments.seating.swiss import swiss_round

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "MAX_TABLE_SIZE",
    "Seating",
    "Stage",
    "bracket",
    "knockout_round",
    "plan",
    "swiss_round",
    "table_sizes",
]
