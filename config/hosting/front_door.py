"""The front door: who is really calling, and what to say when the site is reached the wrong way."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_address

from asgiref.sync import markcoroutinefunction
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

logger = logging.getLogger(__name__)

# These speak to whoever runs the server, in the language of its settings and manual.
WRONG_HOST = (
    "This server does not know the name by which it was reached. If the name is right, set KORTKVELD_URL to the "
    "site's address, or add the name to KORTKVELD_HOSTS, and start Kortkveld again. "
    "If the machine has moved to another network, starting again is enough."
)
NO_SCHEME = (
    "This site is at {url}/. If that is where you are, its proxy must send the header X-Forwarded-Proto. "
    "For nginx: proxy_set_header X-Forwarded-Proto $scheme;"
)
NO_UPGRADE = (
    "A proxy in front of Kortkveld does not pass WebSockets on, so tables follow the game slowly. For nginx: "
    'proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";'
)


class FrontDoorMiddleware:
    sync_capable, async_capable = False, True

    def __init__(self, get_response: Callable[[HttpRequest], Awaitable[HttpResponseBase]]) -> None:
        self.get_response = get_response
        markcoroutinefunction(self)

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            request.get_host()
        except DisallowedHost:
            return _advise(WRONG_HOST, 400)
        if request.path.startswith("/ws/") and "Sec-WebSocket-Key" in request.headers:
            return _advise(NO_UPGRADE, 426)
        if settings.SECURE_SSL_REDIRECT and "X-Forwarded-Proto" not in request.headers and request.path != "/healthz":
            return _advise(NO_SCHEME.format(url=settings.SITE_URL), 400)  # a redirect would go round for ever
        if settings.PROXIES:
            # Each of our proxies adds its caller at the end. What comes before that is only the client's word.
            with suppress(IndexError, ValueError):
                caller = request.headers.get("X-Forwarded-For", "").split(",")[-settings.PROXIES]
                request.META["REMOTE_ADDR"] = str(ip_address(caller.strip()))
        return await self.get_response(request)

    async def process_view(self, request: HttpRequest, view: object, args: object, kwargs: dict[str, object]) -> None:
        """No id is larger than its column, and SQLite would raise an error rather than find nothing."""
        if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in kwargs.values()):
            raise Http404


def _advise(advice: str, status: int) -> HttpResponse:
    logger.warning("%s", advice)
    return HttpResponse(f"{advice}\n", status=status, content_type="text/plain; charset=utf-8")
