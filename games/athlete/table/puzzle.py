from django.utils.translation import gettext_lazy as _

from games.bots.athlete.puzzles import MedalPuzzles
from games.bots.base import Goal
from games.tables.puzzle_side import PuzzleSide

PUZZLE = PuzzleSide(MedalPuzzles(), Goal.MEDAL, _("Win the medal"), _("Play all your cards in this one turn."))
