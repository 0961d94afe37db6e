from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin_scope import RelatedFilter
from games.backoffice.admin.base import SiteAdminOnly
from games.ledger.admin_filters import GameFilter
from games.ledger.models import Game, Score
from games.ledger.queries import sheet_of


def _titled(title: object) -> type[admin.FieldListFilter]:
    class Titled(admin.ChoicesFieldListFilter):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.title = str(title)

    return Titled


@admin.register(Game)
class LedgerAdmin(SiteAdminOnly):
    """For looking only. A game is corrected on its own page, which appends to the ledger."""

    change_form_template = "admin/ledger_game.html"
    fields = [("family_name", "game", "played_on"), ("state", "origin", "tournament"), "notes"]
    list_display = ["game", "played_on", "family_name", "people", "state"]
    list_filter = [
        ("family", RelatedFilter),
        GameFilter,
        ("status", _titled(_("status"))),
        ("source", _titled(_("source"))),
    ]
    list_select_related = ["family"]
    ordering = ["-played_on", "-pk"]
    search_fields = ["participants__player__name", "family__name", "occasion", "notes"]
    search_help_text = _("Player, family, tournament or notes")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("participants__player")

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        game = context["original"]
        corrections = Score.objects.filter(participant__game=game, supersedes__isnull=False).order_by("pk")
        context |= {
            "sheet": sheet_of(game),
            "corrections": corrections.select_related(
                "participant__player", "round", "supersedes", "amendment", "author__player"
            ),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("game"), ordering="kind")
    def game(self, game: Game) -> str:
        return game.get_kind_display()

    @admin.display(description=_("players"))
    def people(self, game: Game) -> str:
        return ", ".join(seat.face.name for seat in game.participants.all() if not seat.removed)

    @admin.display(description=_("status"), ordering="status")
    def state(self, game: Game) -> str:
        return game.get_status_display()

    @admin.display(description=_("source"))
    def origin(self, game: Game) -> str:
        return game.get_source_display()

    @admin.display(description=_("tournament"))
    def tournament(self, game: Game) -> str:
        return game.occasion or "–"
