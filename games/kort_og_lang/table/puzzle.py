from django.utils.translation import gettext_lazy as _

from games.bots.base import Goal
from games.bots.kort_og_lang.puzzles import GoingOutPuzzles
from games.tables.puzzle_side import PuzzleSide

PUZZLE = PuzzleSide(GoingOutPuzzles(), Goal.GO_OUT, _("Go out"), _("Get rid of every card in this one turn."))
