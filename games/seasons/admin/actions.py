"""Closing, reopening and crowning. Each shows what it would do, then calls a service and logs it."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin_scope import FamilyScopedAdmin, organised_families
from accounts.models import User
from games.seasons import services
from games.seasons.forms import ChampionForm
from games.seasons.models import Season
from games.seasons.queries import tables
from games.seasons.queries.attention import due_to_close
from games.seasons.queries.drift import drift, fingerprint
from games.seasons.queries.overview import overviews
from games.seasons.queries.surprise import hidden_among, is_hidden
from games.seasons.templatetags.seasons import names

LIST = "admin:seasons_season_changelist"


class SeasonActions(FamilyScopedAdmin):
    actions = ["close_selected", "reopen_selected"]

    @admin.action(description=gettext_lazy("Close the chosen seasons"))
    def close_selected(self, request: HttpRequest, queryset: QuerySet[Season]) -> HttpResponse:
        return self._close(request, list(queryset.order_by("year")), action="close_selected")

    @admin.action(description=gettext_lazy("Reopen the chosen seasons"))
    def reopen_selected(self, request: HttpRequest, queryset: QuerySet[Season]) -> HttpResponse:
        return self._reopen(request, list(queryset.order_by("year")), action="reopen_selected")

    def close_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self._close(request, [self.get_object(request, object_id)])

    def close_past_view(self, request: HttpRequest) -> HttpResponse:
        """Confirming posts the previewed seasons to the list's action, so that no others are closed."""
        families = organised_families(request)
        services.ensure_seasons(families)
        return self._close(request, due_to_close(families), action="close_selected")

    def reopen_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self._reopen(request, [self.get_object(request, object_id)])

    def keep_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        season = self.get_object(request, object_id)
        found = drift(season)
        if found and not _was_shown(request, found.fingerprint):
            self._say_changed(request, season)
            return _back_to([season])
        services.keep_result(season)
        self._report(request, season, _("The result stands although the score book has changed."))
        return redirect("admin:index")

    def champion_view(self, request: HttpRequest) -> HttpResponse:
        families = organised_families(request)
        chosen = str(self.get_changeform_initial_data(request)["family"])
        family = next((each for each in families if str(each.pk) == chosen), None)
        if family is None:
            raise Http404
        form = ChampionForm(family, request.POST if request.method == "POST" else None)
        if form.is_valid():
            year, players, new_name = (form.cleaned_data[name] for name in ("year", "players", "new_name"))
            try:
                season = services.enter_champions(family, year, list(players), new_name=new_name, by=_user(request))
            except ValidationError as error:
                form.add_error(None, error)
            else:
                self._report_crowning(request, season)
                return redirect(LIST)
        return self._page(request, "champion", _("Enter an old champion"), form=form, family=family, families=families)

    def _close(self, request: HttpRequest, seasons: list[Season], action: str = "") -> HttpResponse:
        def close(season: Season) -> None:
            try:
                self._report_crowning(request, services.close_season(season.family, season.year, by=_user(request)))
            except ValidationError as error:
                self.message_user(request, error.message, messages.WARNING)

        if "confirmed" in request.POST:
            asked, seasons = seasons, self._act_as_shown(request, seasons, close, on_closed=False)
            if not seasons:
                return _back_to(asked)
        previews = overviews(seasons)
        ready = [each.season for each in previews if each.leaders and not each.season.is_closed]
        shown = {"previews": previews, "hidden": hidden_among(seasons)}
        return self._page(request, "close", _("Close and crown"), **shown, queryset=ready, action=action)

    def _reopen(self, request: HttpRequest, seasons: list[Season], action: str = "") -> HttpResponse:
        def reopen(season: Season) -> None:
            if season.is_closed:
                services.reopen_season(season)
                self._report(request, season, _("Reopened, and the title withdrawn."))

        if "confirmed" in request.POST:
            asked, seasons = seasons, self._act_as_shown(request, seasons, reopen, on_closed=True)
            if not seasons:
                return _back_to(asked)
        closed = [season for season in seasons if season.is_closed]
        shown = {"previews": overviews(closed), "hidden": hidden_among(closed)}
        return self._page(request, "reopen", _("Reopen"), **shown, queryset=closed, action=action)

    def _act_as_shown(
        self, request: HttpRequest, seasons: list[Season], act: Callable[[Season], None], *, on_closed: bool
    ) -> list[Season]:
        """Returns the seasons that have changed since the confirmation was drawn, and so must be shown again."""
        changed = []
        for season in seasons:
            with transaction.atomic():
                season.refresh_from_db(from_queryset=Season.objects.select_for_update())
                if season.is_closed == on_closed and not _was_shown(request, fingerprint(season)):
                    self._say_changed(request, season)
                    changed.append(season)
                else:
                    act(season)
        return changed

    def _say_changed(self, request: HttpRequest, season: Season) -> None:
        text = _("%(season)s changed while you were looking, so nothing was done with it. This is how it stands now.")
        self.message_user(request, text % {"season": season}, messages.WARNING)

    def _report_crowning(self, request: HttpRequest, season: Season) -> None:
        who = _("Athlete of the year: %(names)s.") % {"names": names(tables.champions(season))}
        self._report(request, season, _("Closed and crowned."), "" if is_hidden(season) else who)

    def _report(self, request: HttpRequest, season: Season, text: str, who: str = "") -> None:
        """The log gets no names: deleting an account could not reach them there."""
        self.log_change(request, season, text)
        self.message_user(request, format_html("<strong>{}</strong> · {} {}", season, text, who), messages.SUCCESS)

    def _page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": title, **context}
        return TemplateResponse(request, f"admin/seasons/season/{name}.html", context)


def _was_shown(request: HttpRequest, state: str) -> bool:
    """A program that posts without the page says nothing of what it saw, and is taken at its word."""
    return state in request.POST.getlist("shown", [state])


def _back_to(seasons: list[Season]) -> HttpResponse:
    return redirect("admin:seasons_season_change", seasons[0].pk) if len(seasons) == 1 else redirect(LIST)


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user
