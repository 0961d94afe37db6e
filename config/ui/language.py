"""Which language someone gets: their own choice, else the one chosen on the device, else the browser's."""

import re
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.middleware import locale
from django.utils import translation
from django.utils.translation import gettext_lazy, ngettext_lazy

# Django would give English to a browser that asks for Norwegian in general, or for Nynorsk.
OTHER_NORWEGIAN = re.compile(r"(?<![\w-])n[no](?:-[\w-]+)?(?!\w)", re.IGNORECASE)

# Django's own Bokmål catalogue lacks these, or has them under an older wording. Naming them puts them in ours.
MISSING_FROM_DJANGO = (
    gettext_lazy("Error:"),
    gettext_lazy("Select all objects on this page for an action"),
    gettext_lazy("Select this object for an action - {}"),
    ngettext_lazy("entry", "entries"),
    ngettext_lazy("Please correct the error below.", "Please correct the errors below."),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
)


def device_language(cookies: Mapping[str, str], accept_language: str) -> str:
    request = HttpRequest()
    request.COOKIES = dict(cookies)
    request.META["HTTP_ACCEPT_LANGUAGE"] = OTHER_NORWEGIAN.sub("nb", accept_language)
    return translation.get_language_from_request(request)


def socket_language(scope: Mapping[str, Any]) -> str:
    """The language of the page that opened this socket. It needs no database."""
    accepted = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    return getattr(scope.get("user"), "language", "") or device_language(scope.get("cookies", {}), accepted)


class LocaleMiddleware(locale.LocaleMiddleware):
    """Activates the device's language. `ActorMiddleware` then lets a signed-in user's own choice win."""

    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = device_language(request.COOKIES, request.headers.get("Accept-Language", ""))
        translation.activate(request.LANGUAGE_CODE)
