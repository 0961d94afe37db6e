from games.tournaments.views.entering import enter_by_link, join, withdraw
from games.tournaments.views.pages import big_screen, tournament_list, tournament_page

__all__ = ["big_screen", "enter_by_link", "join", "tournament_list", "tournament_page", "withdraw"]
