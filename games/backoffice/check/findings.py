"""What works, and what to do about what does not. The browser tells what only it can know."""

from enum import StrEnum
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from config.hosting.network import is_loopback, shareable_origin

RIGHT_ADDRESS = _(
    "Links lead to %(ours)s, which is where you are. To be sure that it opens from outside, try it on a phone with "
    "Wi-Fi turned off."
)
OTHER_ADDRESS = _(
    "Links lead to %(ours)s, but you are at %(seen)s. Open the first. If it does not open, correct KORTKVELD_URL and "
    "start Kortkveld again."
)
UNKNOWN_ADDRESS = _("Links lead to %(ours)s, but you are at %(seen)s. Start Kortkveld with KORTKVELD_URL=%(seen)s.")
ONLY_HERE = _("Only this computer can open the site. Start Kortkveld with --lan to let phones on your Wi-Fi in.")
HOME_ADDRESS = _(
    "Links lead to %(ours)s. For people outside your home network, give the site HTTPS and set KORTKVELD_URL."
)
PLAIN_HTTP = _(
    "Plain http is fine on a home network that you trust. Before you open the site to the internet, put Caddy or a "
    "tunnel in front of it: see docs/hosting.md."
)
UNKNOWN_HTTPS = _("Your browser uses HTTPS, but Kortkveld has not been told. Start it with KORTKVELD_URL=%(seen)s.")
UNKNOWN_CALLERS = _(
    "The connection is encrypted, but Kortkveld cannot tell visitors apart, so one person's wrong passwords could shut"
    " out another. Have each proxy add to X-Forwarded-For, and set KORTKVELD_PROXIES to how many there are."
)
ENCRYPTED = _("The connection is encrypted.")
ECHOED = _("A message went to the server and came back, as moves at a table do.")
SILENT = _(
    "The connection opened, but nothing came back, so tables follow the game slowly. If REDIS_URL is set, check that "
    "Redis is running."
)
BLOCKED = _(
    "The connection did not open, so tables follow the game slowly. A proxy in front of the site must pass the Upgrade"
    " and Connection headers on. If it does, try another network."
)


class State(StrEnum):
    WORKS = "works"
    OFF = "off"  # and the site does without
    BROKEN = "broken"


class Finding(NamedTuple):
    state: State
    text: str | Promise


def address(request: HttpRequest, origin: str) -> Finding:
    """`origin` is what the address bar says, which a proxy may have rewritten on the way here."""
    places = {"ours": shareable_origin(request), "seen": origin}
    if origin == settings.SITE_URL:
        return Finding(State.WORKS, RIGHT_ADDRESS % places)
    if settings.SITE_URL:
        return Finding(State.BROKEN, OTHER_ADDRESS % places)
    if origin != f"{request.scheme}://{request.get_host()}":
        return Finding(State.BROKEN, UNKNOWN_ADDRESS % places)
    if is_loopback(places["ours"]):
        return Finding(State.OFF, ONLY_HERE)
    return Finding(State.WORKS, HOME_ADDRESS % places)


def https(request: HttpRequest, origin: str) -> Finding:
    if not origin.startswith("https:"):
        return Finding(State.OFF, PLAIN_HTTP)
    if not settings.HTTPS:
        return Finding(State.BROKEN, UNKNOWN_HTTPS % {"seen": origin})
    callers = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    if not 0 < settings.PROXIES <= len(callers):
        return Finding(State.BROKEN, UNKNOWN_CALLERS)
    return Finding(State.WORKS, ENCRYPTED)


def websocket(outcome: str) -> Finding:
    if outcome == "echoed":
        return Finding(State.WORKS, ECHOED)
    return Finding(State.BROKEN, SILENT if outcome == "opened" else BLOCKED)
