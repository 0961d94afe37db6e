from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin_scope import RelatedFilter
from accounts.models import User
from accounts.services import devices, keys
from config.runtime import live
from games.backoffice.admin.base import MakesLinks

POWERS = {
    "is_active": (_("May sign in"), _("Turning this off also signs the account out on every device.")),
    "is_superuser": (_("Admin of the whole site"), _("Sees every family here in the admin, and downloads backups.")),
}


@admin.register(User)
class UserAdmin(MakesLinks):
    fields = [("username", "email"), ("plays_as", "last_login"), *POWERS]
    readonly_fields = ["plays_as", "last_login"]
    list_display = ["username", "plays_as", "last_login", "may_sign_in", "is_admin"]
    list_filter = [("players__family", RelatedFilter), "is_active"]
    ordering = ["username"]
    search_fields = ["username", "email", "players__name"]
    search_help_text = _("User name, e-mail address or player")
    link_title = _("Make a password link")
    link_explanation = _("Whoever opens the link chooses a new password for this account. It works once, within a day.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("players__family")

    def get_form(self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        for name, (label, help_text) in POWERS.items():
            field = form.base_fields[name]
            field.label, field.help_text = label, help_text
            field.disabled = obj == request.user  # so that the site always keeps an admin
        return form

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()
        if not obj.is_active:
            devices.sign_out_everywhere(obj)
        live.close_sockets(obj.pk)

    def make_link(self, obj: User) -> str:
        return keys.reset_path(obj)

    @admin.display(description=_("Plays as"))
    def plays_as(self, user: User) -> str:
        return ", ".join(f"{player} ({player.family})" for player in user.players.all()) or "–"

    @admin.display(description=POWERS["is_active"][0], boolean=True, ordering="is_active")
    def may_sign_in(self, user: User) -> bool:
        return user.is_active

    @admin.display(description=_("Admin"), boolean=True, ordering="is_superuser")
    def is_admin(self, user: User) -> bool:
        return user.is_superuser
