"""A sign-in renews the CSRF token, which leaves the doors in every other tab with an old one."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from accounts.access import Access, View


class OpenDoorsMiddleware(MiddlewareMixin):
    """A page that is open to anyone needs no fresh token if the browser vouches, by `Origin`, that it is ours.

    Other pages still do: they were drawn for whoever was signed in then, and must not act for the next person.
    """

    def process_view(self, request: HttpRequest, view: View, *arguments: object) -> None:
        is_from_our_page = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
        keeps_cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
        if getattr(view, "access", None) is Access.ANYONE and is_from_our_page and keeps_cookies:
            request.csrf_processing_done = True  # type: ignore[attr-defined]
