"""The sentences that every table has. They are kept in English, and translated for each screen."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.ui.card_names import card_name
from games.tables.services.waiting import REACTIONS

EVENTS = {
    "deal": _("The cards are dealt."),
    "undo": _("%(name)s undid a step."),
    "stand_in": _("The computer now plays for %(name)s."),
    "back": _("%(name)s is back."),
    "shares": _("%(name)s now plays on someone else's device."),
    "own_device": _("%(name)s now plays on their own device."),
    "hints_on": _("%(name)s may now ask for hints."),
    "hints_off": _("%(name)s gets no more hints."),
}


class Reaction(NamedTuple):
    name: str
    key: str

    def __str__(self) -> str:
        emoji, words = REACTIONS[self.key]
        return f"{self.name}: {emoji} {words}"


class Phrase(NamedTuple):
    """A sentence that gets its language only when it is drawn."""

    message: str
    name: str = ""
    card: str = ""
    other_card: str = ""
    other: str = ""

    def __str__(self) -> str:
        card, other_card = (code and card_name(code) for code in (self.card, self.other_card))
        return gettext(self.message) % {"name": self.name, "other": self.other, "card": card, "other_card": other_card}
