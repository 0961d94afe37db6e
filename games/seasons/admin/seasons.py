from http import HTTPStatus
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.access import actor_of
from accounts.admin_scope import FamilyScopedInline, organised_families
from accounts.models import Role
from games.seasons import services
from games.seasons.admin.actions import SeasonActions
from games.seasons.models import FIRST_YEAR, LAST_YEAR, Bonus, Season
from games.seasons.queries import tables
from games.seasons.queries.drift import drift
from games.seasons.queries.overview import overviews
from games.seasons.queries.surprise import hidden_among
from games.seasons.templatetags.seasons import names

OPEN, CLOSED = pgettext_lazy("season", "Open"), pgettext_lazy("season", "Closed")


class BonusInline(FamilyScopedInline):
    model = Bonus
    family_path = "season__family"
    extra = 0
    template = "admin/seasons/season/bonuses.html"

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        players: Any = formset.form.base_fields["player"]
        players.queryset = obj.family.players.exclude(role=Role.GUEST).order_by("name") if obj else players.queryset
        return formset


class StatusFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", OPEN), ("closed", CLOSED)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(closed_at__isnull=self.value() == "open") if self.value() else queryset


@admin.register(Season)
class SeasonAdmin(SeasonActions):
    list_display = ["name", "status", "winner", "rank_by"]
    list_filter = [StatusFilter, "rank_by", "family"]
    list_select_related = ["family"]
    list_per_page = 30
    ordering = ["-year", "family__name"]
    search_fields = ["year", "family__name", "titles__player__name"]
    search_help_text = _("Year, family or champion")
    view_on_site = False  # the address shows the reader's current family, which may be another

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, tuple[str, Any]] = {
            "close-past/": ("close_past", require_safe(self.close_past_view)),
            "champion/": ("champion", self.champion_view),
            "of/<int:family_id>/<int:year>/": ("of", self.year_view),
            "<object_id>/close/": ("close", self.close_view),
            "<object_id>/reopen/": ("reopen", self.reopen_view),
            "<object_id>/keep/": ("keep", require_POST(self.keep_view)),
            "<object_id>/preview/": ("preview", require_POST(self.preview_view)),
        }
        own = [
            path(route, self.admin_site.admin_view(view), name=f"seasons_season_{name}")
            for route, (name, view) in views.items()
        ]
        return own + super().get_urls()

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """Gives each of the page's rows its `overview` and `is_surprise`, for the columns."""
        changelist = super().get_changelist_instance(request)
        hidden = hidden_among(changelist.result_list)
        for season, overview in zip(changelist.result_list, overviews(changelist.result_list), strict=True):
            season.overview, season.is_surprise = overview, season in hidden
        return changelist

    @admin.display(description=_("season"), ordering="year")
    def name(self, season: Season) -> str:
        return str(season)

    @admin.display(description=_("status"), ordering="closed_at")
    def status(self, season: Any) -> str:
        if not season.is_closed:
            return format_html('<span class="badge badge--success">{}</span>', OPEN)
        if season.overview.unreviewed_change:
            return format_html('<span class="badge badge--warning">{}</span>', _("Changed since closing"))
        return format_html('<span class="badge">{}</span>', CLOSED)

    @admin.display(description=_("champion or leader"))
    def winner(self, season: Any) -> str:
        if season.is_surprise:
            return str(_("A surprise"))
        return names(season.overview.champions or season.overview.leaders) or "–"

    def get_fieldsets(self, request: HttpRequest, obj: Season | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ["family", "year"]})]
        if obj.is_closed:
            return [(None, {"fields": [("closed_at", "closed_by")]})]
        return [
            (_("Ranking"), {"fields": ["rank_by", "best_games", "minimum_games"]}),
            (
                _("Which games count"),
                {"fields": ["count_short", "count_hints", "count_stand_ins", "count_handicaps", "tournament_weight"]},
            ),
        ]

    def get_inlines(self, request: HttpRequest, obj: Season | None = None) -> Any:
        return [BonusInline] if obj and not obj.is_closed else []

    def get_actions(self, request: HttpRequest) -> Any:
        return {name: action for name, action in super().get_actions(request).items() if name in self.actions}

    def has_change_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.is_closed)

    def has_delete_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        """Only a year added by mistake: one with games would appear again."""
        if obj is None or obj.is_closed or not super().has_delete_permission(request, obj):
            return False
        return obj.year not in tables.years_with_a_season(obj.family)

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: bool) -> None:
        services.save_season(obj)

    def response_add(self, request: HttpRequest, obj: Season, post_url_continue: str | None = None) -> HttpResponse:
        return redirect("admin:seasons_season_change", obj.pk)

    def response_change(self, request: HttpRequest, obj: Season) -> HttpResponse:
        self.message_user(request, _("The formula and the bonuses are saved."), messages.SUCCESS)
        if "_close" in request.POST:
            return redirect("admin:seasons_season_close", obj.pk)
        return redirect(request.path) if "_continue" in request.POST else self.response_post_save_change(request, obj)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return super().change_view(request, object_id, *args, **kwargs)
        with transaction.atomic():  # saving the form over a closing would undo it
            season = Season.objects.select_for_update().get(pk=self.get_object(request, object_id).pk)
            if season.is_closed:
                return self._refuse(request, season, _("This season has been closed, so your changes were not saved."))
            return super().change_view(request, object_id, *args, **kwargs)

    def delete_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        season = self.get_object(request, object_id)
        if season.is_closed:
            return self._refuse(request, season, _("A closed season cannot be deleted."))
        if not self.has_delete_permission(request, season):
            return self._refuse(request, season, _("This year and every year with games always have a season."))
        return super().delete_view(request, object_id, *args, **kwargs)

    def _refuse(self, request: HttpRequest, season: Season, reason: object) -> HttpResponse:
        """Django's own refusal would blame the organiser's permissions."""
        page = self._page(request, "refused", str(season), season=season, reason=reason)
        page.status_code = HTTPStatus.FORBIDDEN
        return page

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        services.ensure_seasons(organised_families(request))
        return super().changelist_view(request, extra_context)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if context["original"] and context["original"].pk:
            season, actor = Season.objects.get(pk=context["original"].pk), actor_of(request)
            context |= {
                "season": season,
                "rows": tables.table(season),
                "champions": tables.champions(season),
                "bonuses": tables.bonuses_in(season),
                "drift": (found := drift(season)),
                "today": found and tables.counted_table(season),
                "is_own": actor and actor.is_member and actor.family == season.family,
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def year_view(self, request: HttpRequest, family_id: int, year: int) -> HttpResponse:
        """From the family's page, where the season need not be stored yet."""
        family = get_object_or_404(organised_families(request), pk=family_id)
        if not FIRST_YEAR <= year <= LAST_YEAR:
            raise Http404
        return redirect("admin:seasons_season_change", services.stored_season(family, year).pk)

    def preview_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """The table as the posted form would make it. Nothing is saved."""
        season, draft = self.get_object(request, object_id), self.get_object(request, object_id)
        if season.is_closed:
            return render(request, "admin/seasons/season/effect.html", {"season": season, "rows": tables.table(season)})
        form = self.get_form(request, season, change=True)(request.POST, instance=draft)
        formset = BonusInline(Season, self.admin_site).get_formset(request, season)(request.POST, instance=draft)
        context: dict[str, Any] = {"season": season, "rows": tables.table(season)}
        if form.is_valid() and formset.is_valid():
            kept = [each.instance for each in formset if each.cleaned_data and each not in formset.deleted_forms]
            if form.has_changed() or formset.has_changed():
                context |= {"draft": draft, "draft_rows": tables.counted_table(draft, bonuses=kept)}
        else:
            context["problems"] = [(field.label, field.errors) for field in form if field.errors]
            context["invalid"] = True
        return render(request, "admin/seasons/season/effect.html", context)
