"""What the account pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User
from config.runtime.refusal import Refused


class UserRequest(HttpRequest):
    """A request to a view that asks for `Access.SIGNED_IN` or `OWNER`."""

    user: User


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def unless_refused(request: HttpRequest) -> Iterator[None]:
    """Do all of the block or, if a service refuses, none of it and tell the user why."""
    try:
        with transaction.atomic():
            yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def next_url(request: HttpRequest, default: str = "home") -> str:
    wanted = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(wanted, {request.get_host()}, request.is_secure())
    return wanted if is_ours else resolve_url(default)


def form_page(request: HttpRequest, **context: Any) -> HttpResponse:
    """One small form: `title`, `lead`, `form`, `button` and `back`, and perhaps `eyebrow`, `player` or `danger`."""
    return render(request, "accounts/form_page.html", context)


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return render(request, "registration/dead_link.html", {"advice": advice}, status=404)
