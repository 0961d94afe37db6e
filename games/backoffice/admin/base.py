from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from accounts.admin_scope import CheckedList, SiteWidgets, TranslatedHistory
from accounts.models import FamilyOwned
from config.hosting.network import shareable_url

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class SiteAdminOnly(SiteWidgets, CheckedList, TranslatedHistory):
    """Nothing is added or deleted here unless a subclass says so: the site's own pages do that, with its rules."""

    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_module_permission = has_change_permission = has_view_permission
    has_add_permission = has_delete_permission

    @admin.display(description=_("family"), ordering="family__name")
    def family_name(self, row: FamilyOwned) -> str:
        return row.family.name


class MakesLinks(SiteAdminOnly):
    """A button on the object's page that says what a one-time link does, and then makes it and shows it once."""

    change_form_template = "admin/link_form.html"
    link_title: "StrOrPromise"
    link_explanation: "StrOrPromise"

    def make_link(self, obj: Any) -> str:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_link"
        return [path("<int:pk>/link/", self.admin_site.admin_view(self.link_view), name=name), *super().get_urls()]

    def link_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        obj, link = get_object_or_404(self.model, pk=pk), ""
        if "confirmed" in request.POST:
            link = shareable_url(request, self.make_link(obj))
            self.log_change(request, obj, str(self.link_title))
        back = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[pk])
        context = {"object": obj, "link": link, "explanation": self.link_explanation, "cancel_url": back}
        frame = {**self.admin_site.each_context(request), "opts": self.opts, "title": str(self.link_title)}
        return TemplateResponse(request, "admin/link.html", frame | context)
