"""Giving out medals on the score pad, and correcting who won them."""

from collections.abc import Collection

from django import forms
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger.forms.corrections import ScoresForm
from games.ledger.forms.pad import EntryForm
from games.ledger.models import Game
from games.ledger.pad import Pad
from games.ledger.questions import Question, ask
from games.ledger.score_sheet import Cell, Line, Marks, Row
from games.ledger.services.entries import lock, refresh_results, write
from games.ledger.services.pads import require_open
from games.ledger.services.scorekeeping import participant_in
from games.ledger.sums import ABSENT, EMPTY, Mark
from games.rules.athlete import ATHLETE


def _winner(row: Row) -> int | str:
    """The seat that holds the medal, or a blank if a correction has taken it away."""
    return next((cell.participant.seat for cell in row.cells if cell.mark.went_out), "")


def medal_mark(cell: Cell, winner: int | None) -> Mark:
    if winner is None:
        return EMPTY
    if cell.participant.seat == winner:
        return Mark(1, went_out=True)
    return ABSENT if cell.sits_out else Mark(0)


def about_medal(row: Row, holder: Cell) -> Question:
    words = {"number": row.number, "name": holder.participant}
    return Question(
        f"overwrite {holder.participant.seat}",
        _("Medal %(number)d has just been given to %(name)s on another device. Which is right?") % words,
        yes=_("Use mine"),
        no=_("%(name)s keeps it") % words,
    )


@transaction.atomic
def award_medal(
    game: Game, number: int, seat: int | None, *, seen: int | None = None, by: Player, confirmed: Collection[str] = ()
) -> None:
    """Give medal `number` to a seat, or to nobody to take it back. `seen` is the seat shown as holding it."""
    sheet = lock(game)
    awarded = sheet.last_number
    if game.kind != ATHLETE.id or number > awarded + 1:
        raise Refused(_("The medal before this one is missing."))
    if seat is None and number < awarded:
        raise Refused(_("Another medal has been won since. Only the last one can be taken back."))
    row, winner = sheet.row(number), None if seat is None else participant_in(sheet, seat)
    holder = next((cell for cell in row.cells if cell.mark.went_out), None)
    if winner == (holder.participant if holder else None):
        return
    require_open(game)
    if holder and holder.participant.seat != seen:
        ask([about_medal(row, holder)], confirmed)
    if not holder and sheet.played_out:
        raise Refused(_("The game is already won."))
    write(sheet, [(cell, medal_mark(cell, seat)) for cell in row.cells], by)
    refresh_results(game)


class MedalPad(Pad):
    template = "athlete/pad.html"
    tv_template = "athlete/pad_tv.html"
    keypad_template = ""
    script = "athlete/pad.js"
    stylesheets = (*Pad.stylesheets, "athlete/pad.css")
    time_is_up = gettext_lazy("Time is up. Finish the lap, then end the game.")

    def winners(self) -> list[int | str]:
        return [_winner(self.sheet.row(number)) for number in range(1, self.sheet.last_number + 1)]

    def medals_needed(self) -> range:
        return range(1, self.sheet.game.options["medals"] + 1)


class MedalForm(EntryForm):
    value = forms.IntegerField(required=False)  # the winner's seat
    seen = forms.IntegerField(required=False)

    def save(self, by: Player, confirmed: Collection[str]) -> None:
        given = self.cleaned_data
        award_medal(self.game, given["number"], given["value"], seen=given["seen"], by=by, confirmed=confirmed)


class MedalScoresForm(ScoresForm):
    """Asks who won each medal, with room for one more unless totals overrule them."""

    def add_fields(self) -> None:
        super().add_fields()
        sheet = self.sheet
        spare = bool(sheet.rounds) and all(total is None for total in sheet.bare_totals)
        self.medals = {f"medal-{number}": sheet.row(number) for number in range(1, sheet.last_number + spare + 1)}
        for name, row in self.medals.items():
            self.fields[name] = forms.TypedChoiceField(
                label=_("Medal %(number)d") % {"number": row.number},
                help_text=_("For a medal that was missed.") if row.number > sheet.last_number else "",
                choices=[*((seat.seat, str(seat)) for seat in sheet.participants), ("", _("Nobody"))],
                initial=_winner(row),
                coerce=int,
                empty_value=None,
                required=False,
                show_hidden_initial=True,
            )

    def round_lines(self) -> dict[Line, str]:
        return {}

    def other_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.medals]

    def marks(self) -> Marks:
        marks = dict(super().marks())
        for name, row in self.medals.items():
            if name in self.changed_data:
                for cell in row.cells:
                    marks[cell.participant.seat, row.number] = medal_mark(cell, self.cleaned_data[name])
        return marks
