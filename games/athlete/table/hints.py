from collections.abc import Iterator, Sequence
from functools import partial

from django.utils.translation import gettext_noop as _

from games.bots import coach
from games.bots.base import Goal, Hint
from games.rules.athlete.cards import fits
from games.rules.athlete.moves import Play, Shift
from games.rules.athlete.state import View
from games.rules.moves import Move
from games.tables.screen.coaching import Hints
from games.tables.screen.parts import Phrase

STEPS = {"play": _("Put the %(card)s on the %(other_card)s."), "shift": _("Move the %(card)s onto the %(other_card)s.")}


def _goal(hint: Hint, view: View) -> str:
    if hint.goal == Goal.MEDAL:
        return _("A medal is possible!")
    plays = any(isinstance(move, Play) for move in hint.moves)
    return _("You can play more cards.") if plays else _("I see no way to play another card.")


def _directions(view: View, moves: Sequence[Move]) -> Iterator[Phrase]:
    piles = [list(pile) for pile in view.piles]
    for move in moves:
        if isinstance(move, Play | Shift):
            card = move.card if isinstance(move, Play) else piles[move.source].pop()
            pile = piles[move.pile if isinstance(move, Play) else move.target]
            message = STEPS[move.name] if pile else _("Put the %(card)s into the hole.")
            if pile and not fits(card, pile[-1]):
                message = _("Tap the star, and put the %(card)s on the %(other_card)s.")
            yield Phrase(message, card=card, other_card=pile[-1] if pile else "")
            pile.append(card)
        else:
            yield Phrase(_("End your turn."))


HINTS = Hints(partial(coach.hint, "athlete"), _goal, _directions)
