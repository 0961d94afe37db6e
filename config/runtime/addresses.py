"""The family in the address: `/f/3/games/` is family 3's `/games/`.

The prefix is Django's script prefix, so every `reverse()` in the request carries it, and no URL pattern knows of it.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from django.urls import get_script_prefix, set_script_prefix

PREFIX = re.compile(r"/f/([0-9]{1,18})(?=/)")


def family_in(path: str) -> int | None:
    return int(found[1]) if (found := PREFIX.match(path)) else None


def bare(path: str) -> str:
    """The address as it is stored, or handed to someone else."""
    return path[found.end() :] if (found := PREFIX.match(path)) else path


def name_family(request: HttpRequest, family_id: int | None) -> None:
    """From now on the request's own address, and every one made for it, names this family or none."""
    prefix = f"/f/{family_id}" if family_id else ""
    request.path = prefix + request.path_info
    set_script_prefix(f"{prefix}/")


@contextmanager
def unprefixed() -> Iterator[None]:
    """Addresses made inside name no family, unless `name_family` says so. Afterwards all is as it was."""
    before = get_script_prefix()
    set_script_prefix("/")
    try:
        yield
    finally:
        set_script_prefix(before)
