"""The medal game's lines in the log."""

from collections.abc import Hashable
from typing import NamedTuple

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext

from config.ui.card_names import card_name
from games.tables.screen.parts import Phrase
from games.tables.storage.memory import Event

EVENTS = {
    "fill": _("%(name)s put the %(card)s into a hole."),
    "end": _("%(name)s ended the turn."),
    "medal": _("%(name)s won a medal!"),
}
ONTO = {
    "play": _("%(name)s played the %(card)s on the %(other_card)s."),
    "free": _("%(name)s used a free play ★ to put the %(card)s on the %(other_card)s."),
    "shift": _("%(name)s moved the %(card)s onto the %(other_card)s."),
}


class Shifted(NamedTuple):
    name: str
    cards: int
    onto: str

    def __str__(self) -> str:
        sentence = ngettext(
            "%(name)s moved %(count)d card onto the %(card)s.",
            "%(name)s moved %(count)d cards onto the %(card)s.",
            self.cards,
        )
        return sentence % {"name": self.name, "count": self.cards, "card": card_name(self.onto)}


def where_it_went(event: Event, name: str) -> Hashable:
    """The line for a card that was put on another."""
    if event.amount > 1:
        return Shifted(name, event.amount, event.onto)
    return Phrase(ONTO[event.what], name, event.card, event.onto)
