from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.actions import delete_selected
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.admin_scope import FamilyScopedAdmin, organised_families
from games.ledger.admin_filters import GameFilter
from games.tournaments.admin import log
from games.tournaments.admin.settings_form import NewTournamentForm, SettingsForm, fieldsets, rules_forms
from games.tournaments.admin.urls import desk_urls
from games.tournaments.models import Round, Tournament
from games.tournaments.queries import Progress
from games.tournaments.services import lifecycle

STATES = {
    "coming": (pgettext_lazy("tournament", "Not started"), Q(started=False)),
    "running": (pgettext_lazy("tournament", "Under way"), Q(started=True, finished_at=None)),
    "finished": (pgettext_lazy("tournament", "Finished"), Q(finished_at__isnull=False)),
}


class StateFilter(admin.SimpleListFilter):
    title = pgettext_lazy("tournament", "state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, Any]]:
        return [(state, label) for state, (label, _condition) in STATES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        state = self.value()
        return queryset.filter(STATES[state][1]) if state in STATES else queryset


@admin.register(Tournament)
class TournamentAdmin(FamilyScopedAdmin):
    radio_fields = {"kind": admin.HORIZONTAL, "format": admin.HORIZONTAL}
    list_display = ["desk_link", "state", "game", "format", "entrant_count", "starts_at", "family"]
    list_display_links = None
    list_filter = [StateFilter, GameFilter, "format", "family"]
    list_select_related = ["family"]
    ordering = ["-created_at"]
    search_fields = ["name", "entrants__player__name"]
    search_help_text = _("A tournament or an entrant")
    actions = ["delete_selected", "copy"]

    def get_urls(self) -> list[URLPattern]:
        return [*desk_urls(self), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        published = Round.objects.filter(tournament=OuterRef("pk"), published_at__isnull=False)
        playing = Count("entrants", filter=Q(entrants__withdrawn=False, entrants__player__left_at=None), distinct=True)
        listed: QuerySet[Any] = super().get_queryset(request).annotate(started=Exists(published), entrant_count=playing)
        return listed

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return fieldsets()

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        rules = {field.html_name: field.field for form in rules_forms().values() for field in form}
        with_rules = type(
            "SettingsForm", (SettingsForm if obj else NewTournamentForm,), {**rules, "query": request.GET}
        )
        form = super().get_form(request, obj, change, form=with_rules, **kwargs)
        family = form.base_fields["family"]
        family.empty_label = None  # type: ignore[attr-defined]
        if obj or organised_families(request).count() == 1:
            family.widget = family.hidden_widget()
        return form

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Once a round is published, its games in the ledger refer to the tournament."""
        return super().has_delete_permission(request, obj) and not (obj and Progress.of(obj).published)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        tournament = self.get_object(request, object_id)
        if self._refuses_to_delete(request, [tournament]):
            return redirect(tournament.desk_url)
        return super().delete_view(request, object_id, extra_context)

    @admin.action(description=_("Delete the selected tournaments"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> HttpResponse | None:
        return None if self._refuses_to_delete(request, queryset) else delete_selected(self, request, queryset)

    def _refuses_to_delete(self, request: HttpRequest, tournaments: Iterable[Any]) -> bool:
        """Says why, where Django would blame the user's permissions."""
        played = [tournament for tournament in tournaments if tournament.started]
        reason = gettext("%(name)s cannot be deleted: a round has been published, and its games are in the score book.")
        for tournament in played:
            self.message_user(request, reason % {"name": tournament}, "error")
        return bool(played)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name the tournaments, but not every chair of a draft."""
        _parts, _counts, forbidden, protected = super().get_deleted_objects(objs, request)
        return (
            [f"{tournament} · {tournament.family}" for tournament in objs],
            {self.opts.verbose_name_plural: len(objs)},
            forbidden,
            protected,
        )

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        lifecycle.save_settings(obj)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        tournament = self.get_object(request, object_id)
        page = Paginator(log.newest_first(tournament), self.list_per_page).get_page(request.GET.get("page"))
        log.spell_out(list(page), tournament)
        return super().history_view(request, object_id, {"page": page, "tournament": tournament})

    def response_add(self, request: HttpRequest, obj: Tournament, post_url_continue: str | None = None) -> HttpResponse:
        return self._saved(request, obj, gettext("The tournament “%(name)s” has been created."))

    def response_change(self, request: HttpRequest, obj: Tournament) -> HttpResponse:
        return self._saved(request, obj, gettext("The settings of “%(name)s” are saved."))

    def _saved(self, request: HttpRequest, tournament: Tournament, words: str) -> HttpResponse:
        """Django's own sentences begin with the bare word "turnering" in Norwegian."""
        self.message_user(request, words % {"name": tournament}, "success")
        if "_continue" in request.POST:
            return redirect("admin:tournaments_tournament_change", tournament.pk)
        return redirect(tournament.desk_url)

    @admin.display(description=_("game"), ordering="kind")
    def game(self, tournament: Tournament) -> str:
        return tournament.get_kind_display()

    @admin.display(description=_("name"), ordering="name")
    def desk_link(self, tournament: Tournament) -> str:
        return format_html('<a href="{}">{}</a>', tournament.desk_url, tournament.name)

    @admin.display(description=StateFilter.title)
    def state(self, tournament: Any) -> str:
        return str(STATES["finished" if tournament.finished_at else "running" if tournament.started else "coming"][0])

    @admin.display(description=_("Entrants"), ordering="entrant_count")
    def entrant_count(self, tournament: Any) -> int:
        return int(tournament.entrant_count)

    @admin.action(description=_("Play again with the same set-up and entrants"), permissions=["add"])
    def copy(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            context = {"title": gettext("Play again"), "opts": self.opts, "action": "copy", "queryset": queryset}
            return TemplateResponse(
                request, "admin/tournaments/copy.html", self.admin_site.each_context(request) | context
            )
        for original in queryset:
            copy = lifecycle.copy_tournament(original, gettext("%(name)s, again") % {"name": original.name[:85]})
            self.log_addition(request, copy, gettext("Copied from %(name)s.") % {"name": original.name})
        count = len(queryset)
        done = ngettext("%(count)d new tournament is ready.", "%(count)d new tournaments are ready.", count)
        self.message_user(request, done % {"count": count}, "success")
        return None
