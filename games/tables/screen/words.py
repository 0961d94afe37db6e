"""The table's sentences."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from config.ui.card_names import card_name
from games.tables.storage.memory import Event

EVENTS = {
    "deal": _("The cards are dealt."),
    "play": _("%(name)s played the %(card)s."),
    "fill": _("%(name)s put the %(card)s into a hole."),
    "shift": _("%(name)s moved the %(card)s."),
    "end": _("%(name)s ended the turn."),
    "medal": _("%(name)s won a medal!"),
    "draw": _("%(name)s drew a card."),
    "take": _("%(name)s took the %(card)s."),
    "meld": _("%(name)s laid down."),
    "layoff": _("%(name)s laid off the %(card)s."),
    "swap": _("%(name)s swapped the %(card)s for a joker."),
    "discard": _("%(name)s discarded the %(card)s."),
    "knock": _("%(name)s knocked."),
    "allow": _("%(name)s let %(other)s have the %(card)s."),
    "refuse": _("%(name)s refused the knock."),
    "out": _("%(name)s went out!"),
    "nobody_out": _("The stock ran out, so everyone counts."),
    "undo": _("%(name)s undid a step."),
    "stand_in": _("The computer now plays for %(name)s."),
    "back": _("%(name)s is back."),
    "shares": _("%(name)s now plays on someone else's device."),
    "own_device": _("%(name)s now plays on their own device."),
    "hints_on": _("%(name)s may now ask for hints."),
    "hints_off": _("%(name)s gets no more hints."),
}
REACTIONS = {
    "clap": ("👏", _("Well played!")),
    "laugh": ("😄", _("Ha ha!")),
    "wow": ("😮", _("Wow!")),
    "oops": ("🙈", _("Oh no!")),
    "think": ("🤔", _("Let me think…")),
    "heart": ("❤️", _("Thank you!")),
}
PHRASES = {
    "watching": _("%(name)s is playing."),
    "hand_over": _("Pass the device to %(name)s."),
    "stood_in": _("The computer is playing for you."),
    "between_rounds": _("The round is over."),
    "waiting_for_ready": _("Waiting for the others…"),
    "finished": _("The game is over."),
    "abandoned": _("This game was abandoned."),
    "your_turn": _("Your turn!"),
    "play": _("Your turn! Tap a card, then a pile."),
    "fill_hole": _("A hole! Any card from your hand fits there."),
    "stuck": _("No card fits. Make a hole, or end your turn."),
    "take_medal": _("All cards played. Take your medal!"),
    "draw_or_take": _("Your turn! Draw, or take the discard."),
    "draw": _("Now draw from the stock."),
    "draw_waiting": _("One moment: the others may still knock."),
    "answer": _("%(name)s knocked for the %(card)s. You decide."),
    "discard": _("Tap a card, then the discard pile."),
    "lay_down": _("You have the contract!"),
    "lay_off": _("Add cards to the melds, then discard one."),
    "may_knock": _("%(name)s is next. Do you want the %(card)s?"),
    "knocked": _("You knocked. %(name)s decides."),
    "step_play": _("Put the %(card)s on the %(other_card)s."),
    "step_fill": _("Put the %(card)s into the hole."),
    "step_shift": _("Move the %(card)s onto the %(other_card)s."),
    "step_end": _("End your turn."),
    "step_draw": _("Draw from the stock."),
    "step_take": _("Take the %(card)s."),
    "step_allow": _("Allow the knock."),
    "step_refuse": _("Refuse the knock."),
    "step_meld": _("Lay down these:"),
    "step_layoff": _("Lay off the %(card)s on this meld:"),
    "step_layoff_low": _("Lay off the %(card)s at the low end of this run:"),
    "step_layoff_high": _("Lay off the %(card)s at the high end of this run:"),
    "step_swap": _("Swap the %(card)s for the joker in this run:"),
    "step_discard": _("Discard the %(card)s."),
    "goal_medal": _("A medal is possible!"),
    "goal_cards": _("You can play more cards."),
    "goal_stuck": _("I see no way to play another card."),
    "goal_go_out": _("You can go out in this turn!"),
    "goal_lay_down": _("You can lay down."),
    "goal_lay_off": _("There is something to do with the melds on the table."),
    "goal_draw": _("Look at the discard. Does it bring your contract nearer?"),
    "goal_discard": _("Find a card that your contract does not need."),
}


class Phrase(NamedTuple):
    """A sentence that gets its language only when it is drawn."""

    key: str
    name: str = ""
    card: str = ""
    other_card: str = ""

    def __str__(self) -> str:
        return PHRASES[self.key] % {"name": self.name, "card": _named(self.card), "other_card": _named(self.other_card)}


def event_sentence(event: Event, name: str, other: str) -> str:
    if event.what in REACTIONS:
        return "{}: {} {}".format(name, *REACTIONS[event.what])
    if event.what == "shift" and event.amount > 1:
        sentence = ngettext("%(name)s moved %(count)d card.", "%(name)s moved %(count)d cards.", event.amount)
        return sentence % {"name": name, "count": event.amount}
    return EVENTS[event.what] % {"name": name, "other": other, "card": _named(event.card)}


def _named(card: str) -> str:
    return card_name(card) if card else ""
