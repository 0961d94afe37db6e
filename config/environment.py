"""Reading settings from the environment. A wrong value is named, with an example of a right one."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, quote, unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

YES, NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
WEB_PORTS = {"http": 80, "https": 443}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def refuse(name: str, expected: str) -> NoReturn:
    # The value may hold a password, so it is not repeated.
    raise ImproperlyConfigured(f"{name} must be {expected}.") from None


def flag(name: str) -> bool:
    if text(name).lower() not in YES + NO:
        refuse(name, "yes or no")
    return text(name).lower() in YES


def number(name: str, default: int) -> int:
    if not text(name, "0").isdecimal():
        refuse(name, "a whole number")
    return int(text(name, str(default)))


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    if text(name, default).lower() not in choices:
        refuse(name, f"one of {', '.join(choices)}")
    return text(name, default).lower()


def folder(name: str) -> Path | None:
    return Path(text(name)).expanduser().absolute() if text(name) else None


def host_names(name: str) -> list[str]:
    """A list of names. People paste whole addresses too, so a scheme, port and path are dropped."""
    try:
        hosts = [urlsplit(host if "//" in host else f"//{host}") for host in text(name).replace(",", " ").split()]
        return [host_of(host) for host in hosts]
    except ValueError:
        refuse(name, "host names with commas between, such as cards.home,nas.lan")


def local_name(name: str, default: str) -> str:
    """A name under `.local`, or nothing."""
    label = text(name, default).lower().removesuffix(".local")
    if not re.fullmatch(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", label):
        refuse(name, "one word of the letters a to z, digits and hyphens, such as berg-cards, or no")
    return "" if label in NO else f"{label}.local"


def host_of(url: SplitResult) -> str:
    """The host as a browser sends it."""
    host = url.hostname or ""
    if not host.isascii():
        host = host.encode("idna").decode()
    return f"[{host}]" if ":" in host else host


def url_text(name: str) -> str:
    """An address, with the signs in its password escaped: people write one there as it is."""
    scheme, slashes, rest = text(name).partition("://")
    credentials, at, place = rest.rpartition("@")
    if scheme.lower() not in SMTP_PORTS and re.search(r"^/|\?\w+=", credentials):  # that @ is in a path or an option
        return text(name)
    return f"{scheme}{slashes}{quote(credentials, safe=':%')}{at}{place}"


def address(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(url_text(name))
        if url.scheme in schemes and url.port != 0 and (host_of(url) or url.scheme == "unix"):
            return url
    except ValueError:
        pass
    refuse(name, f"an address such as {example}")


def site_url(name: str) -> str:
    """The site's origin, spelt as a browser spells it, or nothing."""
    url = address(name, tuple(WEB_PORTS), "https://cards.example.org")
    if url is None:
        return ""
    if url.path.strip("/") or url.query:
        refuse(name, "an address without a path: the site needs a host name or port of its own")
    return f"{url.scheme}://{host_of(url)}" + ("" if url.port in (None, WEB_PORTS[url.scheme]) else f":{url.port}")


def smtp(name: str) -> dict[str, Any]:
    url = address(name, tuple(SMTP_PORTS), "smtp+tls://user:password@mail.example.org:587")
    if url is None:
        return {}
    try:
        user, password = (unquote(part or "", errors="strict") for part in (url.username, url.password))
    except UnicodeError:
        refuse(name, "written with %25 for each % in the password")
    return {
        "host": url.hostname,
        "port": url.port or SMTP_PORTS[url.scheme],
        "user": user,
        "password": password,
        "scheme": url.scheme,
    }


def database(name: str, default_file: Path, connections: int) -> dict[str, Any]:
    expected = "an address such as postgres://user:password@localhost/kortkveld"
    try:
        given: dict[str, Any] = dict(dj_database_url.parse(url_text(name))) if text(name) else {}
    except ValueError:
        refuse(name, expected)
    if not given or given["ENGINE"].endswith("sqlite3"):
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
        return {
            "ENGINE": "config.runtime.database.sqlite",
            "NAME": given.get("NAME", str(default_file)),
            "OPTIONS": options,
        }
    if not given["ENGINE"].endswith("postgresql"):
        refuse(name, expected)
    require_cluster_extra(name, "psycopg_pool")
    pool = {"min_size": 1, "max_size": connections, "timeout": 3}
    options = {"connect_timeout": 5, "pool": pool, **given.get("OPTIONS", {})}
    return {**given, "OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def channel_layer(name: str) -> dict[str, Any]:
    if address(name, ("redis", "rediss", "unix"), "redis://localhost:6379") is None:
        return {"BACKEND": "config.runtime.channel_layer.MemoryLayer"}
    require_cluster_extra(name, "channels_redis")
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url_text(name)]}}


def require_cluster_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f'{name} needs more packages. In the checkout, run: pip install ".[cluster]"')
