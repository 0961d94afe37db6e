from games.tournaments.models.round import Chair, Match, Round
from games.tournaments.models.tournament import MIN_ENTRANTS, Entrant, Format, Tournament

__all__ = ["MIN_ENTRANTS", "Chair", "Entrant", "Format", "Match", "Round", "Tournament"]
