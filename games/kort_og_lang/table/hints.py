from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from games.bots import coach
from games.bots.base import Goal, Hint
from games.rules.cards import Card, replaced
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Allow, LayDown, LayOff, Swap, Take
from games.rules.kort_og_lang.state import View, is_down
from games.rules.moves import Move
from games.tables.screen.coaching import Hints
from games.tables.screen.parts import Phrase

STEPS = {
    "draw": _("Draw from the stock."),
    "take": _("Take the %(card)s."),
    "allow": _("Allow the knock."),
    "sell": _("Let the %(card)s be bought."),
    "refuse": _("Refuse the knock."),
    "meld": _("Lay down these:"),
    "layoff": _("Lay off the %(card)s on this meld:"),
    "layoff_low": _("Lay off the %(card)s at the low end of this run:"),
    "layoff_high": _("Lay off the %(card)s at the high end of this run:"),
    "swap": _("Swap the %(card)s for the joker in this run:"),
    "swap_in_set": _("Swap the %(card)s for a joker in this set:"),
    "discard": _("Discard the %(card)s."),
}


class Direction(NamedTuple):
    phrase: Phrase
    melds: tuple[Meld, ...] = ()
    wilds: frozenset[Card] = frozenset()


def _goal(hint: Hint, view: View) -> str:
    names = {move.name for move in hint.moves}
    if hint.goal == Goal.GO_OUT:
        return _("You can go out in this turn!")
    if view.phase == "draw":
        return _("Look at the discard. Does it bring your contract nearer?")
    if LayDown.name in names:
        return _("You can lay down a new meld.") if is_down(view, view.turn) else _("You can lay down.")
    if len(names) > 1:
        return _("There is something to do with the melds on the table.")
    return _("Find a card that your contract does not need.")


def _directions(view: View, moves: Sequence[Move]) -> Iterator[Direction]:
    melds, rules = [meld for _owner, meld in view.melds], view.options
    for move in moves:
        card = view.discards[-1] if isinstance(move, Take) else getattr(move, "card", "")
        phrase = Phrase(STEPS[move.name], card=card)
        match move:
            case LayDown():
                melds += move.melds
                yield Direction(phrase, move.melds, rules.wilds)
            case LayOff():
                meld = melds[move.meld]
                if meld.kind == "run":
                    phrase = Phrase(STEPS[f"layoff_{move.end}"], card=move.card)
                yield Direction(phrase, (meld,), rules.wilds)
                melds[move.meld] = meld.extended(move.card, move.end)
            case Swap():
                meld = melds[move.meld]
                if meld.kind == "set":
                    phrase = Phrase(STEPS["swap_in_set"], card=move.card)
                yield Direction(phrase, (meld,), rules.wilds)
                place = rules.swap_place(meld, move.card) or 0
                melds[move.meld] = meld._replace(cards=replaced(meld.cards, place, move.card))
            case Allow() if rules.knocking == "nearest":
                yield Direction(Phrase(STEPS["sell"], card=view.discards[-1]))
            case _:
                yield Direction(phrase)


HINTS = Hints(partial(coach.hint, "kort-og-lang"), _goal, _directions)
