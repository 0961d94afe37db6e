from games.tournaments.queries.attention import Attention, needs_attention
from games.tournaments.queries.lookups import ready_tables, tournament_of_games, unfinished_tournaments
from games.tournaments.queries.progress import Progress
from games.tournaments.queries.steps import Step, next_step

__all__ = [
    "Attention",
    "Progress",
    "Step",
    "needs_attention",
    "next_step",
    "ready_tables",
    "tournament_of_games",
    "unfinished_tournaments",
]
