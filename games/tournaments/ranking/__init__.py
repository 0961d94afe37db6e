"""Points, tie-breaks and cuts. Plain Python with exact fractions, so that equal points are really equal."""

from games.tournaments.ranking.cuts import Cut, cut
from games.tournaments.ranking.points import Finish, Scheme, table_points
from games.tournaments.ranking.standings import DEFAULT_TIE_BREAKS, Line, TieBreak, standings

__all__ = ["DEFAULT_TIE_BREAKS", "Cut", "Finish", "Line", "Scheme", "TieBreak", "cut", "standings", "table_points"]
