"""What `serve` tells the person who started it."""

import io

import segno
from django.conf import settings

from config.hosting import network

EVERY_INTERFACE = ("0.0.0.0", "::")
THIS_MACHINE = ("127.0.0.1", "::1", "localhost")


def site_urls(host: str, port: int) -> list[str]:
    """Where the site is reached, best first."""
    if settings.SITE_URL:
        return [settings.SITE_URL]
    if host in EVERY_INTERFACE:
        addresses = network.lan_addresses()
        names = [*addresses, settings.OWN_NAME, network.local_name(), "localhost"] if addresses else ["localhost"]
    else:
        names = [f"[{host}]" if ":" in host else host]
    return [f"http://{name}:{port}" for name in names if name]


def url_to_open(host: str, port: int, path: str) -> str:
    """For this machine's own browser. At localhost it stays signed in, whatever network the machine is on."""
    return site_urls(host, port)[-1] + path


def banner(host: str, port: int, setup_path: str | None, encoding: str) -> str:
    best, *others = site_urls(host, port)
    lines = ["", f"Kortkveld is running at {best}/", *(f"                also at {url}/" for url in others), ""]
    if host in THIS_MACHINE and not settings.SITE_URL:
        lines += ["Only this machine can reach it. Add --lan to let phones on the home network in.", ""]
    elif best.startswith("http://localhost:"):
        lines += ["This machine is on no network. Join the Wi-Fi that the phones use, and start again.", ""]
    else:
        lines += ["Point a phone's camera here:", qr_code(best + (setup_path or "/"), encoding)]
    if setup_path:
        lines += ["Open this link to create the site's admin and the first family:", f"  {best}{setup_path}", ""]
    return "\n".join([*lines, f"Data is kept in {settings.DATA_DIR}. Stop with Ctrl-C."])


def qr_code(url: str, encoding: str) -> str:
    drawing = io.StringIO()
    # The compact form needs block characters; the other one draws with colours alone.
    segno.make_qr(url).terminal(out=drawing, compact=encoding.lower().startswith("utf"), border=2)
    return drawing.getvalue()
