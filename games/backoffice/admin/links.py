from typing import TYPE_CHECKING, Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse

from config.hosting.network import shareable_url
from games.backoffice.admin.base import SiteAdminOnly

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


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
        return self.page(request, "admin/link.html", str(self.link_title), **context)
