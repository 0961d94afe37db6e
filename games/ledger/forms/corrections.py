"""One form for each kind of correction. Each asks for the reason and calls its service."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger import questions
from games.ledger.forms.asking import AskingForm
from games.ledger.forms.fields import DayField, MarkField, players_of
from games.ledger.kinds import Kind
from games.ledger.models import Participant
from games.ledger.score_sheet import PLACE, TOTAL, Cell, Line, Marks, Row, ScoreSheet
from games.ledger.services import corrections, seats
from games.ledger.sums import ABSENT, EMPTY, Mark, show_mark


class CorrectionForm(AskingForm):
    reason = forms.CharField(label=_("Reason"), max_length=200, help_text=_("The family sees this beside your name."))

    def __init__(self, data: Any, sheet: ScoreSheet) -> None:
        super().__init__(data)
        self.sheet, self.game = sheet, sheet.game
        self.add_fields()
        self.fields["reason"] = self.fields.pop("reason")

    def add_fields(self) -> None:
        pass

    def save(self, by: Player) -> None:
        raise NotImplementedError


class VoidForm(CorrectionForm):
    def save(self, by: Player) -> None:
        corrections.void_game(self.game, by=by, reason=self.cleaned_data["reason"])


class DateForm(CorrectionForm):
    def add_fields(self) -> None:
        # Neither the made-up day of a year-only game nor its tick is offered: the tick would hide the day given.
        self.fields["day"] = DayField(label=_("Date"), initial=None if self.game.year_only else self.game.played_on)
        self.fields["year_only"] = forms.BooleanField(label=_("Only the year is known"), required=False)

    def save(self, by: Player) -> None:
        given = self.cleaned_data
        corrections.correct_date(self.game, given["day"], year_only=given["year_only"], by=by, reason=given["reason"])


class PlayersForm(CorrectionForm):
    """Only the seats that the user changed are saved, whatever others have corrected meanwhile."""

    def add_fields(self) -> None:
        players = players_of(self.game.family)
        self.people = [seat for seat in self.sheet.participants if seat.player]
        for seat in self.people:
            self.fields[f"seat-{seat.seat}"] = forms.ModelChoiceField(
                players,
                label=_("The scores written for %(name)s belong to") % {"name": seat},
                initial=seat.player_id,
                empty_label=_("Nobody: take them off the sheet"),
                required=False,
                show_hidden_initial=True,
            )
        self.fields["added"] = forms.ModelChoiceField(
            players.exclude(pk__in=[seat.player_id for seat in self.people]),
            label=_("Add someone who was forgotten"),
            empty_label=_("Nobody"),
            help_text=_("They are absent until you correct the scores too."),
            required=False,
        )

    def _changes(self) -> dict[Participant, Player | None]:
        names = {seat: f"seat-{seat.seat}" for seat in self.people}
        return {seat: self.cleaned_data.get(name) for seat, name in names.items() if name in self.changed_data}

    def clean(self) -> None:
        seated = {seat: seat.player for seat in self.people} | self._changes()
        chosen = [player for player in (*seated.values(), self.cleaned_data.get("added")) if player]
        if len(set(chosen)) < len(chosen):
            raise forms.ValidationError(_("A player can have only one seat. To swap two, change both."))

    @transaction.atomic
    def save(self, by: Player) -> None:
        wanted = {seat: player for seat, player in self._changes().items() if player != seat.player}
        if not wanted and not self.cleaned_data["added"]:
            raise Refused(_("Nothing was changed."))
        signed = {"by": by, "reason": self.cleaned_data["reason"]}
        for seat, player in wanted.items():
            seat.refresh_from_db()  # an earlier seat may have swapped with this one
            if player and player != seat.player:
                seats.replace_participant(self.game, seat.seat, player, **signed)
        if self.cleaned_data["added"]:
            seats.add_participant(self.game, self.cleaned_data["added"], **signed)
        for seat, player in wanted.items():
            if player is None:
                seats.remove_participant(self.game, seat.seat, **signed)


class ScoresForm(CorrectionForm):
    """The sheet as fields. Only those that the user changed are saved, whatever others have corrected meanwhile."""

    def add_fields(self) -> None:
        sheet, for_medals = self.sheet, self.game.kind == Kind.ATHLETE
        self.medal_rows = self._medal_rows() if for_medals else []
        self.lines: dict[Line, str] = {
            row.number: str(row.contract or row.number) for row in sheet.rows if not for_medals
        }
        if not sheet.rows or any(total is not None for total in sheet.bare_totals):
            self.lines[TOTAL] = str(_("Total"))
        if any(sheet.bare_places):
            self.lines[PLACE] = pgettext("rank", "Place")
        for line, heading in self.lines.items():
            for cell in sheet.line(line):
                field = MarkField(label=f"{cell.participant}, {heading}", initial=cell.mark, show_hidden_initial=True)
                field.widget.attrs["aria-label"] = field.label
                self.fields[self._name(cell)] = field
        for row in self.medal_rows:
            self.fields[f"medal-{row.number}"] = forms.TypedChoiceField(
                label=_("Medal %(number)d") % {"number": row.number},
                help_text=_("For a medal that was missed.") if row.number > sheet.last_number else "",
                choices=[*((seat.seat, str(seat)) for seat in sheet.participants), ("", _("Nobody"))],
                initial=next((cell.participant.seat for cell in row.cells if cell.mark.went_out), ""),
                coerce=int,
                empty_value=None,
                required=False,
                show_hidden_initial=True,
            )

    def _medal_rows(self) -> list[Row]:
        """Each medal, and room for one more unless totals overrule them."""
        sheet = self.sheet
        spare = bool(sheet.rounds) and all(total is None for total in sheet.bare_totals)
        return [sheet.row(number) for number in range(1, sheet.last_number + spare + 1)]

    @staticmethod
    def _name(cell: Cell) -> str:
        return f"{cell.line}-{cell.participant.seat}"

    def grid(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (heading, [self[self._name(cell)] for cell in self.sheet.line(line)])
            for line, heading in self.lines.items()
        ]

    def medals(self) -> list[forms.BoundField]:
        return [self[f"medal-{row.number}"] for row in self.medal_rows]

    def _changed_cells(self) -> Iterator[Cell]:
        cells = (cell for line in self.lines for cell in self.sheet.line(line))
        return (
            cell for cell in cells if self._name(cell) in self.changed_data and self._name(cell) in self.cleaned_data
        )

    def clean(self) -> None:
        for cell in self._changed_cells():
            mark = self.cleaned_data[self._name(cell)]
            if cell.line == PLACE and mark.value is not None and mark.value < 1:
                self.add_error(self._name(cell), _("The first place is 1."))
            elif isinstance(cell.line, str):
                self.cleaned_data[self._name(cell)] = Mark(mark.value)
            elif not mark.filled:
                # An empty cell would quietly take the whole round out of everyone's total.
                self.add_error(self._name(cell), _("Enter a score, or a dash for someone who did not play."))
        if not self.errors:
            marks = self._marks()
            odd = [*self._overwritten(), *questions.about_correction(self.sheet, marks)]
            self.ask(odd, about=marks)

    def _overwritten(self) -> Iterator[str]:
        """A question for each changed field that someone else has corrected since the page was drawn."""
        for name in self.changed_data:
            bound, field = self[name], self.fields[name]
            shown = self.data.get(bound.html_initial_name)
            now = show_mark(bound.initial) if isinstance(bound.initial, Mark) else str(bound.initial)
            if field.show_hidden_initial and shown not in (None, now):
                question = _("Someone else has just corrected “%(field)s”. Should yours replace it?")
                yield question % {"field": field.label}

    def _marks(self) -> Marks:
        marks = {
            (cell.participant.seat, cell.line): self.cleaned_data[self._name(cell)] for cell in self._changed_cells()
        }
        for row in self.medal_rows:
            if (name := f"medal-{row.number}") in self.changed_data:
                for cell in row.cells:
                    marks[cell.participant.seat, row.number] = _medal_mark(cell, self.cleaned_data[name])
        return marks

    def save(self, by: Player) -> None:
        corrections.correct_scores(self.game, self._marks(), by=by, reason=self.cleaned_data["reason"])


def _medal_mark(cell: Cell, winner: int | None) -> Mark:
    if winner is None:
        return EMPTY
    if cell.participant.seat == winner:
        return Mark(1, went_out=True)
    return ABSENT if cell.sits_out else Mark(0)
