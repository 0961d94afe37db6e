from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.home.box import Box
from games.rules.athlete import ATHLETE
from games.rules.athlete.cards import fits
from games.rules.athlete.moves import Play, Shift
from games.rules.athlete.state import State
from games.rules.cards import Card
from games.rules.reading import Json, Node


class AthleteBox(Box):
    blurb = _("Empty your hand and win a medal. For everyone from seven years.")
    picture = "R3 Y4 B5"
    emblem = "B5"
    rules_template = "athlete/rules.html"
    stylesheet = "athlete/pages.css"

    def examples(self, options: Json) -> dict[str, object]:
        return {"rules": ATHLETE.house_rules(2, options), "fits": FITS, "steps": turn_with_a_hole()}


@dataclass(frozen=True)
class FitExample:
    card: Card
    top: Card
    why: Promise

    @property
    def is_allowed(self) -> bool:
        return fits(self.card, self.top)


@dataclass(frozen=True)
class TurnStep:
    state: State
    pile: int | None  # where a card has just landed
    caption: Promise


FITS = (
    FitExample("B4", "Y4", _("The same number")),
    FitExample("G8", "G7", _("The same colour, one up")),
    FitExample("R2", "R3", _("The same colour, one down")),
    FitExample("P6", "O5", _("One up, but another colour")),
    FitExample("Y9", "Y7", _("The same colour, but two up")),
    FitExample("B1", "B10", _("1 and 10 are not neighbours")),
)


def turn_with_a_hole() -> list[TurnStep]:
    start = {"turn": 0, "hands": [["G7", "R2"], ["B6"]], "piles": [["Y4"], ["Y5"], ["B9"], ["G8"], ["P1"]], "stock": []}
    steps = [TurnStep(ATHLETE.begin(2, {}, Node(start, "start")), None, _("You have two cards left."))]
    for move, pile, caption in (
        (Play(0, "G7", 3), 3, _("The green 7 fits on the green 8. But the red 2 fits nowhere…")),
        (Shift(0, 0, 1), 1, _("Shift the yellow 4 onto the yellow 5. That leaves a hole!")),
        (Play(0, "R2", 0), 0, _("Any card may go into a hole. Your hand is empty: a medal!")),
    ):
        steps.append(TurnStep(ATHLETE.apply(steps[-1].state, move), pile, caption))
    return steps
