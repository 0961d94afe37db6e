"""The desk's actions on one table."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.ledger.questions import AskingForm, about_totals
from games.tournaments.admin.base import DeskAction
from games.tournaments.admin.log import mention
from games.tournaments.models import Match
from games.tournaments.queries import Progress
from games.tournaments.queries.advancing import draft_is_stale, upsets
from games.tournaments.queries.results import Outcome, TableResult
from games.tournaments.services import matches


class TableForm(forms.Form):
    game = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, table: TableResult, data: Any) -> None:
        super().__init__(data, initial={"game": table.match.game_id})
        self.table = table
        self.add_fields()

    def add_fields(self) -> None:
        """Those that depend on the table."""

    def clean(self) -> None:
        # With the game that the page showed, so that the service notices if somebody else got there first.
        match = self.cleaned_data["match"] = copy(self.table.match)
        match.game_id = self.cleaned_data.get("game")


class TotalsForm(TableForm, AskingForm):
    def add_fields(self) -> None:
        game = self.table.match.game
        scoring = game.scoring if game else self.table.match.round.tournament.scoring
        options = game.options if game else scoring.form_defaults()
        for seat in self.table.present:
            # Somebody who left the game early has a total but no place, and a new total would give them one.
            if self.table.outcome == Outcome.PLAYED and seat.left_early:
                continue
            self.fields[f"total_{seat.entrant.pk}"] = scoring.result_field(options, str(seat.entrant), seat.result)

    def clean(self) -> None:
        super().clean()
        totals = {name: value for name, value in self.cleaned_data.items() if name.startswith("total_")}
        self.cleaned_data["totals"] = {int(name.removeprefix("total_")): value for name, value in totals.items()}
        if (game := self.table.match.game) and not self.errors:
            self.ask([about_totals(game, list(totals.values()))], about=totals)


class CorrectionForm(TotalsForm):
    def add_fields(self) -> None:
        super().add_fields()
        self.fields["reason"] = forms.CharField(label=_("Reason"), max_length=200)


class RestartForm(TableForm):
    def add_fields(self) -> None:
        self.fields["absent"] = forms.TypedMultipleChoiceField(
            label=_("Who has not turned up?"),
            help_text=_("They get no points for this round, and stay in the tournament until you withdraw them."),
            choices=[(seat.entrant.pk, str(seat.entrant)) for seat in self.table.seats],
            initial=[seat.entrant.pk for seat in self.table.seats if seat.chair.no_show or not seat.entrant.is_active],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        if (match := self.table.match).round.tournament.can_be_online:
            self.fields["online"] = forms.BooleanField(label=_("Play online"), initial=match.online, required=False)


class TableAction(DeskAction):
    form_class = TableForm

    def make_form(self, data: Any) -> forms.Form:
        return self.form_class(self.table, data)

    def at_stake(self) -> object:
        return [player.pk for player in self.table.players], self.table.is_touched

    def perform(self, data: dict[str, Any]) -> str:
        return f"{self.table.match.round}, {self.table.match}: {self.change(data['match'], data)}"

    def change(self, match: Match, data: dict[str, Any]) -> str:
        raise NotImplementedError

    def totals_in_words(self, totals: dict[int, int]) -> str:
        return ", ".join(f"{mention(self.progress.entrants[pk])} {total}" for pk, total in totals.items())


class EnterResult(TableAction):
    template_name = "admin/tournaments/result.html"
    form_class = TotalsForm

    def change(self, match: Match, data: dict[str, Any]) -> str:
        matches.enter_result(match, data["totals"], by=self.organiser)
        return self.totals_in_words(data["totals"]) + "."


class Preview:
    """What a correction of a table's totals changes."""

    def __init__(self, before: Progress, after: Progress, table: TableResult, totals: Mapping[int, int]) -> None:
        self.totals = [
            (seat.entrant, seat.result, total)
            for seat in table.present
            if (total := totals.get(seat.entrant.pk)) not in (None, seat.result)
        ]
        lines = {line.entrant: line for line in before.standings}
        self.moves = [
            (after.entrants[line.entrant], was, line)
            for line in after.standings
            if (was := lines.get(line.entrant)) and (was.place, was.points) != (line.place, line.points)
        ]
        self.upsets = upsets(after)
        self.spoils_draft = draft_is_stale(after)
        self.new_winners = after.winners if before.tournament.finished_at and after.winners != before.winners else []

    @property
    def key(self) -> str:
        """Equal for previews of the same totals with the same warnings. Places shift with every table that ends."""
        totals = [(entrant.pk, total) for entrant, _was, total in self.totals]
        winners = [entrant.pk for entrant in self.new_winners]
        return str([totals, [upset.concerned for upset in self.upsets], self.spoils_draft, winners])


class CorrectResult(TableAction):
    template_name = "admin/tournaments/correct.html"
    form_class = CorrectionForm
    preview: Preview | None = None

    def change(self, match: Match, data: dict[str, Any]) -> str:
        matches.correct_result(match, data["totals"], data["reason"], by=self.organiser)
        words = {"totals": self.totals_in_words(data["totals"]), "reason": data["reason"]}
        return gettext("corrected to %(totals)s (%(reason)s).") % words

    def at_stake(self) -> object:
        return super().at_stake(), [seat.result for seat in self.table.present]

    def is_agreed(self, form: forms.Form) -> bool:
        """The preview makes the correction for real and rolls it back, so it cannot differ from the deed."""
        with transaction.atomic():
            self.perform(form.cleaned_data)
            after = Progress.of(self.tournament)
            transaction.set_rollback(True)
        self.preview = Preview(self.progress, after, self.table, form.cleaned_data["totals"])
        if "confirmed" not in self.request.POST:
            return False
        if self.request.POST.get("previewed", self.preview.key) != self.preview.key:
            messages.warning(self.request, gettext("Nothing is saved yet: this is not what you previewed. Look again."))
            return False
        return super().is_agreed(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(preview=self.preview, **kwargs)


class Restart(TableAction):
    template_name = "admin/tournaments/restart.html"
    form_class = RestartForm

    def change(self, match: Match, data: dict[str, Any]) -> str:
        matches.restart(match, online=data.get("online", False), absent=data["absent"], by=self.organiser)
        if not data["absent"]:
            return gettext("started again.")
        return gettext("started again without %(names)s.") % {"names": mention(*self.progress.named(data["absent"]))}


class Stop(TableAction):
    template_name = "admin/tournaments/stop.html"

    def at_stake(self) -> object:
        return super().at_stake(), [seat.result for seat in self.table.present]

    def change(self, match: Match, data: dict[str, Any]) -> str:
        match self.request.POST.get("do"):
            case "rank":
                matches.end_as_it_stands(match, by=self.organiser)
                return gettext("ranked as it stood.")
            case "share":
                matches.share_points(match, by=self.organiser)
                return gettext("the points are shared.")
        matches.abandon(match, by=self.organiser)
        return gettext("abandoned.")
