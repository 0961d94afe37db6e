"""More connections than the system can watch would end the server, so the last few are turned away."""

import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from twisted.internet.protocol import Protocol
from twisted.protocols.policies import TimeoutMixin

logger = logging.getLogger(__name__)

SPARE = 64  # half for those being turned away, half for the server's own sockets and files
PATIENCE_SECONDS = 2


class Doorman:
    """Stands in for a factory's `buildProtocol`."""

    def __init__(self, build: Callable[[Any], Protocol], system_limit: int) -> None:
        self.build, self.most = build, system_limit - SPARE
        self.transports: list[Any] = []
        self.newest: Protocol | None = None
        self.count_at = 0
        self.refusal = _refusal()

    def __call__(self, address: Any) -> Protocol | None:
        connections = self.connections()
        if connections < self.most:
            self.newest = self.build(address)
        elif connections < self.most + SPARE // 2:
            logger.warning("Turned a device away: this system lets the server hold %d connections.", self.most)
            self.newest = TurnedAway(self.refusal)
        return self.newest  # Twisted hangs up on None

    def connections(self) -> int:
        """Exact near the limit. Transports are counted, since a connection changes protocol to become a WebSocket."""
        if self.newest:
            self.transports.append(self.newest.transport)  # it got one just after it was built
            self.newest = None
        if len(self.transports) >= min(self.count_at, self.most):
            self.transports = [transport for transport in self.transports if transport and transport.connected]
            self.count_at = 2 * len(self.transports)
        return len(self.transports)


class TurnedAway(Protocol, TimeoutMixin):
    """Hears the request first: hanging up on one that is unread would show the browser's own error page."""

    transport: Any

    def __init__(self, refusal: bytes) -> None:
        self.refusal = refusal

    def connectionMade(self) -> None:
        self.setTimeout(PATIENCE_SECONDS)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        self.transport.write(self.refusal)
        self.transport.loseConnection()


def _refusal() -> bytes:
    """In every language, since nothing is known of who asks."""
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            lines.append(_("Too many devices are connected just now. Try again in a moment."))
    body = "\n".join([*lines, ""]).encode()
    head = f"Content-Type: text/plain; charset=utf-8\r\nContent-Length: {len(body)}\r\nRetry-After: 5\r\n"
    return f"HTTP/1.1 503 Service Unavailable\r\n{head}Connection: close\r\n\r\n".encode() + body
