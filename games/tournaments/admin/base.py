"""What the pages of a tournament's desk have in common."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.generic import TemplateView

from accounts.admin_scope import FamilyScopedAdmin
from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger.questions import AskingForm
from games.tournaments.admin import log
from games.tournaments.models import Entrant, Tournament
from games.tournaments.queries import Progress
from games.tournaments.queries.results import RoundResult, TableResult
from games.tournaments.services.base import AlreadyDone, changed_meanwhile

Found = TypeVar("Found")


class AdminPage(TemplateView):
    admin: FamilyScopedAdmin = None  # type: ignore[assignment]  # given to `as_view`


class DeskPage(AdminPage):
    """A page about one tournament. Another family's answers 404."""

    result: RoundResult
    table: TableResult
    entrant: Entrant

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.progress = Progress.of(self.admin.get_object(request, kwargs["tournament_id"]))
        self.tournament: Tournament = self.progress.tournament
        try:
            self.find_parts(kwargs)
            return super().dispatch(request, *args, **kwargs)
        except AlreadyDone as overtaken:
            messages.info(request, str(overtaken))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(self.tournament.desk_url)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            **self.admin.admin_site.each_context(self.request),
            opts=self.admin.opts,
            title=self.tournament.name,
            tournament=self.tournament,
            progress=self.progress,
            **kwargs,
        )

    @cached_property
    def organiser(self) -> Player | None:
        """The site's admin may have no player in the family."""
        return self.tournament.family.players.filter(user=self.request.user.pk).first()

    def find_parts(self, ids: dict[str, int]) -> None:
        """The round, table or entrant that the address names. It may have gone since the link was shown."""
        progress = self.progress
        if "round_id" in ids:
            self.result = _still_there(one for one in progress.rounds if one.round.pk == ids["round_id"])
        if "match_id" in ids:
            tables = (table for result in progress.published for table in result.tables)
            self.table = _still_there(table for table in tables if table.match.pk == ids["match_id"])
        if "entrant_id" in ids:
            self.entrant = _still_there(one for one in progress.entrants.values() if one.pk == ids["entrant_id"])


class DeskAction(DeskPage):
    """GET shows what would happen. POST does it, logs it and returns to the desk.

    An action without a template is just a button on the desk.
    """

    def make_form(self, data: Any) -> forms.Form:
        return forms.Form(data)

    def at_stake(self) -> object:
        """What the page shows that the deed depends on. It comes back as `seen`, and must then still be so."""
        return ""

    def perform(self, data: dict[str, Any]) -> str:
        """Call the service, and say what was done, naming players with `log.mention`."""
        raise NotImplementedError

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.show(self.make_form(None))

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.make_form(request.POST)
        if "seen" in request.POST and request.POST["seen"] != str(self.at_stake()):
            if not self.template_name:
                raise changed_meanwhile()
            form.add_error(None, gettext("This has changed since the page was shown. Look it over, and try again."))
        try:
            if form.is_valid() and self.is_agreed(form):
                return self.confirmed(form)
        except Refused as refusal:
            if isinstance(refusal, AlreadyDone) or not self.template_name:
                raise
            form.add_error(None, str(refusal))
        return self.show(form)

    def is_agreed(self, form: forms.Form) -> bool:
        return not (isinstance(form, AskingForm) and form.questions)

    def confirmed(self, form: forms.Form) -> HttpResponse:
        done = self.perform(form.cleaned_data)
        self.admin.log_change(self.request, self.tournament, done)
        messages.success(self.request, log.spelled_out([done], self.tournament)[0])
        return redirect(self.tournament.desk_url)

    def show(self, form: forms.Form, **context: Any) -> HttpResponse:
        if not self.template_name:
            if form.errors:  # the desk offered a choice that has gone since
                raise changed_meanwhile()
            return redirect(self.tournament.desk_url)
        return self.render_to_response(self.get_context_data(form=form, seen=str(self.at_stake()), **context))


def _still_there(found: Iterable[Found]) -> Found:
    for one in found:
        return one
    raise changed_meanwhile()
