from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin_scope import RelatedFilter
from accounts.forms.families import FamilyForm
from accounts.models import Family, Player, Role
from accounts.services import invitations, players
from config.ui.templatetags.ui import avatar
from games.backoffice.admin.base import MakesLinks, SiteAdminOnly


@admin.register(Family)
class FamilyAdmin(MakesLinks):
    form = FamilyForm
    fields = ["name", "time_zone"]
    list_display = ["name", "player_count", "time_zone"]
    ordering = ["name"]
    search_fields = ["name", "players__name"]
    search_help_text = _("Family or player")
    change_form_template = "admin/family_form.html"
    link_title = _("Invite an adult")
    link_explanation = _("Whoever opens the link joins this family as an adult. It works once, within a week.")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def get_queryset(self, request: HttpRequest) -> QuerySet[Family]:
        families: QuerySet[Family] = super().get_queryset(request)
        return families.annotate(player_count=Count("players", distinct=True))

    def make_link(self, obj: Family) -> str:
        return invitations.invite(obj)

    @admin.display(description=_("players"))
    def player_count(self, family: Any) -> str:
        url = reverse("admin:accounts_player_changelist", query={"family__id__exact": family.pk})
        return format_html('<a href="{}">{}</a>', url, family.player_count)


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_is_organiser(self) -> bool:
        if self.cleaned_data["is_organiser"] and not (self.instance.role == Role.ADULT and self.instance.is_member):
            raise forms.ValidationError(_("Only an adult of the family can be an organiser."))
        return bool(self.cleaned_data["is_organiser"])


@admin.register(Player)
class PlayerAdmin(SiteAdminOnly):
    form = PlayerForm
    fields = [("name", "family_name"), ("role", "account"), "is_organiser"]
    readonly_fields = ["name", "family_name", "role", "account"]
    list_display = ["face", "family_name", "role", "is_organiser", "account"]
    list_filter = [("family", RelatedFilter), "role", "is_organiser"]
    list_select_related = ["family", "user"]
    ordering = ["family__name", "name"]
    search_fields = ["name", "family__name", "user__username"]
    search_help_text = _("Player, family or user name")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        players.set_organiser(obj, obj.is_organiser)

    @admin.display(description=_("name"), ordering="name")
    def face(self, player: Player) -> str:
        return format_html('<span class="person">{}{}</span>', avatar(player), player.name)

    @admin.display(description=_("account"), ordering="user__username")
    def account(self, player: Player) -> str:
        if player.user is None:
            return "–"
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:accounts_user_change", args=[player.user_id]), player.user
        )
