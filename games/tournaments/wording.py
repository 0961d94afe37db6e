"""The names of point schemes and tie-breaks, and the sentence that explains each."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.tournaments.ranking import Scheme, TieBreak


class Explained(NamedTuple):
    name: Promise
    explanation: Promise


SCHEMES = {
    Scheme.SHARE: Explained(
        _("Share of the table"),
        _(
            "A table gives (players beaten + half of those tied) ÷ (players at the table − 1). "
            "First place is worth 1 and last place 0, whatever the size of the table."
        ),
    ),
    Scheme.BEATEN: Explained(
        _("Players beaten"), _("A table gives 1 point for each player beaten, and half a point for each tied.")
    ),
    Scheme.WINNER: Explained(_("Winner takes all"), _("The winner of a table gets 1 point. Joint winners share it.")),
}

TIE_BREAKS = {
    TieBreak.WINS: Explained(_("Tables won"), _("The most first places, shared or not.")),
    TieBreak.HEAD_TO_HEAD: Explained(
        _("Meetings"), _("Who finished ahead more often when the tied players sat at the same table.")
    ),
    TieBreak.OPPONENTS: Explained(_("Opponents' points"), _("The highest average points among the opponents met.")),
    TieBreak.MARGIN: Explained(
        _("Margin"), _("How much better than the table's average the player scored, added up over all games.")
    ),
    TieBreak.LOT: Explained(_("The lot"), _("A random order, drawn when the players entered.")),
}


def listed(things: Iterable[object]) -> str:
    """Such as "Kari, Ola and Åse"."""
    return str(get_text_list([str(thing) for thing in things], gettext("and")))
