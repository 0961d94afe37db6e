"""The names by which this machine is reached, read from its interfaces without sending a packet."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from config.runtime.addresses import bare

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
# Linux and macOS give an adapter a short name, and Windows gives it its maker's description.
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|docker|feth|ipsec|lxc|lxd|ppp|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|virtual|tunnel|vpn|anyconnect|forti|hamachi|nordlynx|proton|tailscale|tap-|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
AVAHI_PID_FILE = Path("/run/avahi-daemon/pid")

serves_lan = False  # set by `serve`
announced_name: str | None = None  # the site's own name, while it is being announced


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one that a phone most likely reaches first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if ip.is_IPv4 and not (address := IPv4Address(ip.ip)).is_loopback:
                has_no_neighbours = ip.network_prefix >= 31  # the mark of a tunnel, whatever it is called
                is_virtual = has_no_neighbours or any(map(VIRTUAL_ADAPTER.search, (adapter.nice_name, ip.nice_name)))
                is_homely = str(address).startswith("192.168.")
                ranked.append((address.is_link_local, is_virtual, not address.is_private, not is_homely, str(address)))
    return [address for *_, address in sorted(ranked)]


def short_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def local_name() -> str | None:
    """The machine's `.local` name, where the system announces one: macOS and Windows always do, Linux with Avahi."""
    if sys.platform == "darwin":  # where the host name is whatever the router last called it
        asked = subprocess.run(["/usr/sbin/scutil", "--get", "LocalHostName"], capture_output=True, text=True)
        return f"{asked.stdout.strip().lower()}.local" if asked.returncode == 0 else None
    return f"{short_name()}.local" if sys.platform == "win32" or AVAHI_PID_FILE.exists() else None


def own_names() -> list[str]:
    """Everything that may stand in the Host header of a request that was meant for this machine."""
    names = [socket.gethostname().lower(), short_name(), f"{short_name()}.local", local_name()]
    return [*LOOPBACK_NAMES, *lan_addresses(), *filter(None, names)]


def is_loopback(url: str) -> bool:
    return split_domain_port(urlsplit(url).netloc)[0] in LOOPBACK_NAMES


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address for another device, also when the one asking is the server's own browser at localhost."""
    path = bare(path)
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    if serves_lan and split_domain_port(request.get_host())[0] in LOOPBACK_NAMES and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)


def shareable_origin(request: HttpRequest) -> str:
    """The site's own shareable address, written as `settings.SITE_URL` is: with no slash at its end."""
    return shareable_url(request, "/").removesuffix("/")
