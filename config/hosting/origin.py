"""Sockets are for our own pages only."""

from typing import Any
from urllib.parse import urlsplit

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOriginValidator:
    """Refuse a socket unless its page came from the very host and port that it connects to.

    Channels' own validator accepts any port of an allowed host, and cookies are shared between ports.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        trusted = _is_ours(headers.get(b"origin", ""), headers.get(b"host", ""))
        application = self.application if trusted else WebsocketDenier.as_asgi()
        await application(scope, receive, send)


def _is_ours(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        same = urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
    return same and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
