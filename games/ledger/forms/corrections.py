"""One form for each kind of correction. Each has a `title` and an `explanation`, and asks for the reason."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger import questions
from games.ledger.forms.fields import DayField, MarkField, players_of
from games.ledger.models import Participant
from games.ledger.questions import AskingForm
from games.ledger.score_sheet import PLACE, TOTAL, Cell, Line, Marks, ScoreSheet
from games.ledger.services import corrections, seats
from games.ledger.sums import Mark, show_mark


class CorrectionForm(AskingForm):
    page = "ledger/correct.html"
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
    title = _("Void the game")
    is_drastic = True

    def explanation(self) -> str:
        text = _("It will no longer count anywhere in %(family)s. Its sheet is kept, and you can undo this.")
        return text % {"family": self.game.family}

    def save(self, by: Player) -> None:
        corrections.void_game(self.game, by=by, reason=self.cleaned_data["reason"])


class DateForm(CorrectionForm):
    title = _("Correct the date")
    explanation = _("A game counts in the season of its date.")

    def add_fields(self) -> None:
        # Neither the made-up day of a year-only game nor its tick is offered: the tick would hide the day given.
        self.fields["day"] = DayField(label=_("Date"), initial=None if self.game.year_only else self.game.played_on)
        self.fields["year_only"] = forms.BooleanField(label=_("Only the year is known"), required=False)

    def save(self, by: Player) -> None:
        given = self.cleaned_data
        corrections.correct_date(self.game, given["day"], year_only=given["year_only"], by=by, reason=given["reason"])


class PlayersForm(CorrectionForm):
    """Only the seats that the user changed are saved, whatever others have corrected meanwhile."""

    title = _("Correct who played")
    explanation = _("The scores stay as they are. Only the names above them change.")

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

    page = "ledger/correct_scores.html"
    title = _("Correct the scores")
    explanation = _("Change what is wrong. The sheet will still show what it said before.")

    def add_fields(self) -> None:
        sheet, by_places = self.sheet, self.game.scoring.by_places
        self.lines = self.round_lines()
        if not (sheet.rows or by_places) or any(total is not None for total in sheet.bare_totals):
            self.lines[TOTAL] = str(_("Total"))
        if by_places or any(sheet.bare_places):
            self.lines[PLACE] = pgettext("rank", "Place")
        for line, heading in self.lines.items():
            for cell in sheet.line(line):
                label = f"{cell.participant}, {heading}"
                field = MarkField.on_sheet(self.game, line, label=label, initial=cell.mark, show_hidden_initial=True)
                field.widget.attrs["aria-label"] = label
                self.fields[self._name(cell)] = field

    def round_lines(self) -> dict[Line, str]:
        """The rounds that are corrected cell by cell, with their headings."""
        return {row.number: str(row.label) for row in self.sheet.rows}

    def other_fields(self) -> list[forms.BoundField]:
        """Those that a game shows above the grid."""
        return []

    @staticmethod
    def _name(cell: Cell) -> str:
        return f"{cell.line}-{cell.participant.seat}"

    def grid(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (heading, [self[self._name(cell)] for cell in self.sheet.line(line)])
            for line, heading in self.lines.items()
        ]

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
            marks = self.marks()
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

    def marks(self) -> Marks:
        cells = self._changed_cells()
        return {(cell.participant.seat, cell.line): self.cleaned_data[self._name(cell)] for cell in cells}

    def save(self, by: Player) -> None:
        corrections.correct_scores(self.game, self.marks(), by=by, reason=self.cleaned_data["reason"])
