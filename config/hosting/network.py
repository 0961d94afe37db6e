"""The names by which this machine is reached, read from its interfaces without sending a packet."""

import socket
import sys
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from config.runtime.addresses import bare

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "veth", "virbr", "vmnet", "wg")
AVAHI_PID_FILE = Path("/run/avahi-daemon/pid")

serves_lan = False  # set by `serve`


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one that a phone most likely reaches first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS) or "virtual" in adapter.nice_name.lower()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                ranked.append((address.is_link_local, is_virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(ranked)]


def short_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def local_name() -> str | None:
    """The `.local` name, where the system announces one: macOS and Windows always do, Linux with Avahi."""
    announced = sys.platform in ("darwin", "win32") or AVAHI_PID_FILE.exists()
    return f"{short_name()}.local" if announced else None


def own_names() -> list[str]:
    """Everything that may stand in the Host header of a request that was meant for this machine."""
    return [*LOOPBACK_NAMES, *lan_addresses(), socket.gethostname().lower(), short_name(), f"{short_name()}.local"]


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address for another device, also when the one asking is the server's own browser at localhost."""
    path = bare(path)
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    if serves_lan and split_domain_port(request.get_host())[0] in LOOPBACK_NAMES and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)
