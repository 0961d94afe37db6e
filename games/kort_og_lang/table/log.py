"""Kort og lang's lines in the log."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop as _

from games.tables.screen.parts import Phrase
from games.tables.storage.memory import Event
from games.tables.storage.setup import Occupant

EVENTS = {
    "draw": _("%(name)s drew a card."),
    "take": _("%(name)s took the %(card)s."),
    "meld": _("%(name)s laid down."),
    "extra": _("%(name)s laid down a new meld."),
    "discard": _("%(name)s discarded the %(card)s."),
    "knock": _("%(name)s knocked."),
    "allow": _("%(name)s let %(other)s have the %(card)s."),
    "buy": _("%(other)s bought the %(card)s."),
    "refuse": _("%(name)s refused the knock."),
    "out": _("%(name)s went out!"),
    "nobody_out": _("The stock ran out, so everyone counts."),
}
TO_A_MELD = {
    "layoff": _("%(name)s laid off the %(card)s on %(other)s."),
    "swap": _("%(name)s swapped the %(card)s for a joker in %(other)s."),
}
OWN_MELD = {"set": _("their own set"), "run": _("their own run")}
OTHERS_MELD = {"set": _("%(name)s's set"), "run": _("%(name)s's run")}


def where_it_went(event: Event, occupants: Sequence[Occupant]) -> Phrase:
    """The line for a card that went to a meld: its owner is the event's `source`, and its kind is `onto`."""
    melds = OWN_MELD if event.source == event.seat else OTHERS_MELD
    meld = Phrase(melds[event.onto], occupants[event.source].name)
    return Phrase(TO_A_MELD[event.what], occupants[event.seat].name, event.card, other=meld)
