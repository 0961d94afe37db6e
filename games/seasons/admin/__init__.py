from games.seasons.admin.seasons import SeasonAdmin

__all__ = ["SeasonAdmin"]
