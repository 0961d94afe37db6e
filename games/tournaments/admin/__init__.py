from games.tournaments.admin.tournament import TournamentAdmin

__all__ = ["TournamentAdmin"]
