"""A sign-in renews the CSRF token, which leaves the doors in every other tab with an old one."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden
from django.middleware import csrf

from accounts.access import Access


class CsrfViewMiddleware(csrf.CsrfViewMiddleware):
    """A page that is open to anyone needs no fresh token if the browser vouches, by `Origin`, that it is ours.

    Other pages still do: they were drawn for whoever was signed in then, and must not act for the next person.
    """

    def process_view(
        self, request: HttpRequest, callback: Callable[..., HttpResponseBase], *arguments: Any
    ) -> HttpResponseForbidden | None:
        is_from_our_page = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
        keeps_cookies = "CSRF_COOKIE" in request.META
        if getattr(callback, "access", None) is Access.ANYONE and is_from_our_page and keeps_cookies:
            request.csrf_processing_done = True  # type: ignore[attr-defined]  # `csrf_protect` heeds it too
        return super().process_view(request, callback, *arguments)
