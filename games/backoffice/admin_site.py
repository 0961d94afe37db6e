"""The admin as a workplace for organisers and the site's admin."""

from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.access import refuse
from accounts.admin_scope import may_organise

# The models that have a tab, in order, each with its icon.
SECTIONS = {
    "Tournament": "trophy",
    "Season": "medal",
    "Family": "home",
    "Player": "users",
    "User": "key",
    "Game": "book",
}
# The site has its own pages for signing out and for passwords; the short cut would tell which ids other families have.
UNUSED_VIEWS = {"logout", "password_change", "password_change_done", "view_on_site"}


class KortkveldAdminSite(admin.AdminSite):
    site_title = site_header = index_title = _("Admin")
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return may_organise(request)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [url for url in super().get_urls() if getattr(url, "name", "") not in UNUSED_VIEWS]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from games.backoffice.start_page import start_page  # it imports admin modules, which need this site to exist

        return super().index(request, start_page(request))

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Whoever may not come in is met as on any other page: by the sign-in page, a password prompt or 403."""
        protected = super().admin_view(view, cacheable)

        @wraps(protected)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            return protected(request, *args, **kwargs) if self.has_permission(request) else refuse(request)

        return guarded

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """There is one way in, the site's own sign-in page, so that its throttling always applies."""
        return redirect("admin:index")

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        models = {model["object_name"]: model for app in context["available_apps"] for model in app["models"]}
        sections = [
            {"name": capfirst(models[name]["name"]), "url": models[name]["admin_url"], "icon": icon}
            for name, icon in SECTIONS.items()
            if name in models
        ]
        return {**context, "sections": sections}
