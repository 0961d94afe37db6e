"""The desk's actions on rounds, and on the tournament as a whole."""

from random import sample
from typing import Any

from django import forms
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.translation import gettext, ngettext

from config.runtime import jobs
from config.runtime.jobs import steps
from config.runtime.refusal import Refused
from games.tournaments.admin.base import DeskAction
from games.tournaments.admin.log import mention
from games.tournaments.models import Round
from games.tournaments.queries import Progress, Step, next_step
from games.tournaments.queries.advancing import next_field, upsets
from games.tournaments.queries.boards import standings_rows
from games.tournaments.services import drawing, lifecycle, rounds
from games.tournaments.services.base import changed_meanwhile
from games.tournaments.wording import listed

ROWS_BEFORE_CROWNING = 8
TABLES_OPENED_AT_ONCE = 16  # more are opened aside, with a page of progress


class DrawForm(forms.Form):
    """With a field for each tie at the cut that is not settled yet."""

    number = forms.IntegerField(widget=forms.HiddenInput)
    replacing = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, progress: Progress, data: Any) -> None:
        draft = progress.draft
        super().__init__(data, initial={"number": len(progress.published) + 1, "replacing": draft and draft.round.pk})
        self.seated = set(draft.seats if draft else ())
        self.ties = {}
        for match, tie in next_field(progress, self.seated).ties:
            name, places = f"tie_{match.number if match else 0}", tie.open_places
            label = ngettext("%(count)d of these goes on", "%(count)d of these go on", places) % {"count": places}
            self.ties[name] = tie
            self.fields[name] = forms.TypedMultipleChoiceField(
                label=f"{match}: {label}" if match else label,
                choices=[(entrant.pk, str(entrant)) for entrant in progress.named(tie.tied)],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def clean(self) -> None:
        chosen: list[int] = []
        for name, tie in self.ties.items():
            ticked = set(self.cleaned_data.get(name, ()))
            if not ticked and "lots" in self.data:
                ticked = set(sample(tie.tied, tie.open_places))
            if len(ticked) != tie.open_places:
                wanted = gettext("Tick exactly %(count)d.") % {"count": tie.open_places}
                self.add_error(name, ValidationError(wanted))
            chosen += ticked
            self.seated -= set(tie.tied)
        self.cleaned_data |= {"chosen": chosen, "preferred": {*chosen, *self.seated}}


class Draw(DeskAction):
    template_name = "admin/tournaments/tie.html"

    def make_form(self, data: Any) -> forms.Form:
        return DrawForm(self.progress, data)

    def at_stake(self) -> object:
        ties = DrawForm(self.progress, None).ties.values()
        return [(tie.open_places, [self.progress.entrants[pk].player_id for pk in tie.tied]) for tie in ties]

    def show(self, form: Any, **context: Any) -> Any:
        if form.ties:
            return super().show(form, **context)
        raise Refused(" ".join(form.non_field_errors()) or gettext("There is no tie to settle."))

    def perform(self, data: dict[str, Any]) -> str:
        round = drawing.draw_round(
            self.tournament, data["number"], replacing=data["replacing"], preferred=data["preferred"]
        )
        done = gettext("%(round)s: the seating is drawn.") % {"round": round}
        if not data["chosen"]:
            return done
        by_lot = "lots" in self.request.POST
        tie = gettext("The lot let %(names)s go on.") if by_lot else gettext("The organiser let %(names)s go on.")
        return f"{done} {tie % {'names': mention(*self.progress.named(data['chosen']))}}"


class EditDraft(DeskAction):
    """Every button under a draft also saves which tables play online."""

    def make_form(self, data: Any) -> forms.Form:
        form = forms.Form(data)
        form.fields["version"] = forms.IntegerField()
        for name, values in (("swap", self.result.seats), ("online", [t.match.number for t in self.result.tables])):
            choices = [(value, value) for value in values]
            form.fields[name] = forms.TypedMultipleChoiceField(choices=choices, coerce=int, required=False)
        return form

    def confirmed(self, form: forms.Form) -> HttpResponse:
        if self.request.POST.get("do") != "publish":
            return super().confirmed(form)
        round, version, online = self.result.round, form.cleaned_data["version"], form.cleaned_data["online"]
        drawing.require_draft(self.progress, round, version)
        # The ticks are usually saved already, and saving reads the whole tournament under the write lock.
        if set(online) != {table.match.number for table in self.result.tables if table.match.online}:
            drawing.set_online(round, online, version)
        return jobs.run(
            self.request,
            _publish,
            round.pk,
            version,
            self.request.user.pk,
            title=gettext("Opening the tables"),
            then=self.tournament.desk_url,
            small=len(self.result.tables) <= TABLES_OPENED_AT_ONCE,
            key=f"round:{round.pk}",
        )

    def perform(self, data: dict[str, Any]) -> str:
        round, button = self.result.round, self.request.POST.get("do")
        if button == "discard":
            drawing.discard_draft(round, data["version"])
            return gettext("%(round)s: the draw is discarded.") % {"round": round}
        drawing.set_online(round, data["online"], data["version"])
        if len(data["swap"]) != 2:
            raise Refused(gettext("Tick exactly two players to swap."))
        drawing.swap_seats(round, data["version"], *data["swap"])
        return gettext("%(names)s have swapped seats.") % {"names": mention(*self.progress.named(data["swap"]))}


def _publish(round_id: int, version: int, user_id: int, *, progress: steps.Progress | None) -> str:
    round = Round.objects.filter(pk=round_id).first()
    if round is None:
        raise changed_meanwhile()
    rounds.publish(round, version, progress=progress)
    done = gettext("%(round)s is published, and its tables are open.") % {"round": round}
    LogEntry.objects.log_actions(user_id, [round.tournament], CHANGE, done)
    return done


class SaveModes(EditDraft):
    """A tick under Online is saved at once, so that the printouts know of it."""

    def confirmed(self, form: forms.Form) -> HttpResponse:
        round, online = self.result.round, form.cleaned_data["online"]
        drawing.set_online(round, online, form.cleaned_data["version"])
        done = gettext("%(round)s: tables online: %(numbers)s.") % {"round": round, "numbers": listed(online) or "–"}
        self.admin.log_change(self.request, self.tournament, done)
        return HttpResponse(status=204)


class TakeBack(DeskAction):
    template_name = "admin/tournaments/take_back.html"

    def make_form(self, data: Any) -> forms.Form:
        rounds.require_unplayed(self.progress, self.result.round)
        return super().make_form(data)

    def at_stake(self) -> object:
        return self.result.round.version

    def perform(self, data: dict[str, Any]) -> str:
        rounds.take_back(self.result.round, by=self.organiser)
        return gettext("%(round)s is taken back, and is a draft again.") % {"round": self.result.round}


class LetStand(DeskAction):
    def at_stake(self) -> object:
        return next((upset.concerned for upset in upsets(self.progress) if upset.round == self.result.round), None)

    def perform(self, data: dict[str, Any]) -> str:
        rounds.let_stand(self.result.round)
        return gettext("%(round)s stands as it was seated.") % {"round": self.result.round}


class Finish(DeskAction):
    template_name = "admin/tournaments/finish.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        ends_early = next_step(self.progress) != Step.FINISH
        rows = standings_rows(self.progress)[:ROWS_BEFORE_CROWNING]
        return super().get_context_data(rows=rows, ends_early=ends_early, **kwargs)

    def at_stake(self) -> object:
        progress, top = self.progress, self.progress.standings[:ROWS_BEFORE_CROWNING]
        return len(progress.published), [(progress.entrants[line.entrant].player_id, line.place) for line in top]

    def perform(self, data: dict[str, Any]) -> str:
        winners = lifecycle.finish(self.tournament)
        text = ngettext("%(names)s has won the tournament.", "%(names)s share the win.", len(winners))
        return text % {"names": mention(*winners)}


class Reopen(DeskAction):
    def perform(self, data: dict[str, Any]) -> str:
        lifecycle.reopen(self.tournament)
        return gettext("The tournament is open again.")
