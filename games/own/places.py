"""The pad and the corrections of a game without totals: a place for each player, or one loser."""

from collections.abc import Collection
from typing import ClassVar

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger import questions
from games.ledger.forms.corrections import ScoresForm
from games.ledger.forms.pad import EntryForm
from games.ledger.pad import Pad
from games.ledger.score_sheet import PLACE, Cell, Marks, ScoreSheet
from games.ledger.services.entries import lock, refresh_results, write
from games.ledger.services.pads import require_open
from games.ledger.services.scorekeeping import participant_in
from games.ledger.sums import EMPTY, Mark, show_mark

WON, LOST = 1, 2  # as entered; ranking them puts the loser last
CROSS = "×"


def _lost(cell: Cell) -> bool:
    return (cell.mark.value or WON) > WON


class PlacesPad(Pad):
    template = "own/pad.html"
    tv_template = "own/pad_tv.html"
    keypad_template = "own/keypad.html"
    stylesheets: ClassVar[tuple[str, ...]] = (*Pad.stylesheets, "own/own.css")
    time_is_up = _("Time is up. Enter the result as it stands.")
    question = _("Who came where?")

    def shown(self, cell: Cell) -> str:
        return show_mark(cell.mark)

    def seats(self) -> list[tuple[Cell, str]]:
        return [(cell, self.shown(cell)) for cell in self.sheet.line(PLACE)]

    def keys(self) -> list[tuple[str, object]]:
        """What each key enters, and what it says."""
        return [(str(place), place) for place in range(1, len(self.sheet.participants) + 1)]


class LoserPad(PlacesPad):
    question = _("Who lost?")

    def shown(self, cell: Cell) -> str:
        return CROSS if _lost(cell) else ""

    def keys(self) -> list[tuple[str, object]]:
        return [(CROSS, _("Lost"))]


class _ResultForm(EntryForm):
    """The pad's script sends a seat's `value`, and what its phone had `seen` there."""

    number = None  # type: ignore[assignment]
    seat = forms.IntegerField()
    seen = forms.CharField(required=False)

    @transaction.atomic
    def save(self, by: Player, confirmed: Collection[str]) -> None:
        sheet = lock(self.game)
        cell = sheet.cell(participant_in(sheet, self.cleaned_data["seat"]), PLACE)
        if changes := [(other, mark) for other, mark in self.marks(sheet, cell) if other.mark != mark]:
            require_open(self.game)
            self.check(sheet, cell, confirmed)
            write(sheet, changes, by)
            refresh_results(self.game)

    def marks(self, sheet: ScoreSheet, cell: Cell) -> list[tuple[Cell, Mark]]:
        raise NotImplementedError

    def check(self, sheet: ScoreSheet, cell: Cell, confirmed: Collection[str]) -> None:
        """Raises `Question` or `Refused`."""


class PlaceForm(_ResultForm):
    value = forms.IntegerField(min_value=1, required=False)

    def marks(self, sheet: ScoreSheet, cell: Cell) -> list[tuple[Cell, Mark]]:
        return [(cell, Mark(self.cleaned_data["value"]))]

    def check(self, sheet: ScoreSheet, cell: Cell, confirmed: Collection[str]) -> None:
        if (self.cleaned_data["value"] or 1) > len(sheet.participants):
            raise Refused(_("There are only %(count)d places in this game.") % {"count": len(sheet.participants)})
        if (theirs := show_mark(cell.mark)) not in ("", self.cleaned_data["seen"]):
            text = _("Someone has just given %(name)s place %(place)s. Should yours replace it?")
            question = questions.odd(f"overwrite {theirs}", text % {"name": cell.participant, "place": theirs})
            questions.ask([question], confirmed)


class LoserForm(_ResultForm):
    value = forms.ChoiceField(choices=[(CROSS, CROSS)], required=False)

    def marks(self, sheet: ScoreSheet, cell: Cell) -> list[tuple[Cell, Mark]]:
        if not self.cleaned_data["value"]:
            return [(other, EMPTY) for other in sheet.line(PLACE) if _lost(cell)]
        return _with_loser(sheet, cell.participant.seat)

    def check(self, sheet: ScoreSheet, cell: Cell, confirmed: Collection[str]) -> None:
        for other in sheet.line(PLACE):
            if _lost(other) and other.participant != cell.participant:
                text = _("%(other)s is marked as the loser. Did %(name)s lose instead?")
                words = {"other": other.participant, "name": cell.participant}
                questions.ask([questions.odd(f"overwrite {other.participant.seat}", text % words)], confirmed)


def _with_loser(sheet: ScoreSheet, seat: int) -> list[tuple[Cell, Mark]]:
    """Whoever left before the end is unplaced."""
    return [
        (cell, Mark(LOST) if cell.participant.seat == seat else EMPTY if cell.participant.away else Mark(WON))
        for cell in sheet.line(PLACE)
    ]


class LoserScoresForm(ScoresForm):
    def add_fields(self) -> None:
        self.lines, line = {}, self.sheet.line(PLACE)
        self.fields["loser"] = forms.TypedChoiceField(
            label=_("Who lost?"),
            coerce=int,
            choices=[(cell.participant.seat, str(cell.participant)) for cell in line],
            initial=next((cell.participant.seat for cell in line if _lost(cell)), ""),
            show_hidden_initial=True,
        )

    def other_fields(self) -> list[forms.BoundField]:
        return [self["loser"]]

    def marks(self) -> Marks:
        marks = _with_loser(self.sheet, self.cleaned_data["loser"])
        return {(cell.participant.seat, PLACE): mark for cell, mark in marks}
