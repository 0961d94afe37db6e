"""The walls: every view declares who may call it, and fetches a family's objects through `fetch`."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseNotAllowed
from django.template.loader import render_to_string
from django.urls import reverse, set_script_prefix
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.actor import Actor, actors_of
from accounts.models import FamilyOwned, Role
from accounts.sessions import CURRENT_FAMILY, is_locked
from config.runtime import addresses
from config.runtime.database import can_write_soon

Owned = TypeVar("Owned", bound=FamilyOwned)
View = Callable[..., HttpResponseBase]


class Access(Enum):
    ANYONE = "anyone"
    SIGNED_IN = "signed in"
    OWNER = "signed in, and not just by tapping a face"
    GUEST = "a guest or member of a family"
    MEMBER = "a child or adult of a family"
    ADULT = "an adult of a family"
    ORGANISER = "an organiser of a family"
    ADMIN = "the site's admin"


class FamilyRequest(HttpRequest):
    """A request to a view that asks for `Access.GUEST`, `MEMBER`, `ADULT` or `ORGANISER`."""

    actor: Actor
    htmx: HtmxDetails


class InOtherFamily(Http404):
    """The object belongs to another of the user's own families."""

    def __init__(self, actor: Actor) -> None:
        super().__init__()
        self.actor = actor


def actor_of(request: HttpRequest) -> Actor | None:
    return getattr(request, "actor", None)


def permits(access: Access, request: HttpRequest) -> bool:
    actor = actor_of(request)
    return {
        Access.ANYONE: True,
        Access.SIGNED_IN: request.user.is_authenticated,
        Access.OWNER: request.user.is_authenticated and not is_locked(request.session),
        Access.GUEST: actor is not None,
        Access.MEMBER: actor is not None and actor.is_member,
        Access.ADULT: actor is not None and actor.is_adult,
        Access.ORGANISER: actor is not None and actor.is_organiser,
        Access.ADMIN: request.user.is_superuser,
    }[access]


def refuse(request: HttpRequest, access: Access = Access.ORGANISER) -> HttpResponseBase:
    """Ask for a sign-in or a password where that could help. Otherwise 403."""
    actor = actor_of(request)
    is_adult = actor is not None and actor.player.role == Role.ADULT
    if not request.user.is_authenticated:
        door, advice = "accounts:login", _("That was not done, since you were signed out. Sign in and try again.")
    elif is_locked(request.session) and (is_adult or actor is None or access is Access.OWNER):
        door, advice = "accounts:unlock", _("That was not done, since this device is locked. Unlock it and try again.")
    elif actor is None:
        raise PermissionDenied(_("This page belongs to a family that you are not in. Nothing was changed."))
    else:
        raise PermissionDenied
    htmx = getattr(request, "htmx", None)
    if htmx:  # a fragment must not be swapped for the sign-in page
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/", door).url)
    if request.method != "POST":
        return redirect_to_login(request.get_full_path(), door)
    if _shows_a_page(request):
        messages.warning(request, advice)
    return redirect_to_login(_page_behind(request), door)


def _page_behind(request: HttpRequest) -> str:
    """Where a form stood. Its own address may take nothing but a POST."""
    page = request.headers.get("Referer", "").removeprefix(f"{request.scheme}://{request.get_host()}")
    return page if page.startswith("/") else reverse("home")


def _shows_a_page(request: HttpRequest) -> bool:
    """Whether a person went here. What a page fetches for itself accepts `*/*`."""
    return "text/html" in request.headers.get("Accept", "text/html") and not getattr(request, "htmx", None)


def allow(access: Access) -> Callable[[View], View]:
    """Declare who may call a view. An address with an object of another of the user's families means that family."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not permits(access, request):
                return refuse(request, access)
            try:
                response = view(request, *args, **kwargs)
            except InOtherFamily as elsewhere:
                act_as(request, elsewhere.actor)
                if not permits(access, request):
                    raise PermissionDenied from None
                response = view(request, *args, **kwargs)
            if request.method != "GET" or not _shows_a_page(request):
                return response
            if isinstance(response, HttpResponseNotAllowed):
                response.content = render_to_string("405.html", request=request)
            elif response.status_code == 200:
                _remember_family(request)
            return response

        guarded.access = access  # type: ignore[attr-defined]
        return guarded

    return decorate


def act_as(request: HttpRequest, actor: Actor | None) -> None:
    """Make the rest of the request this actor's. Someone with several families gets addresses that say which."""
    request.actor = actor  # type: ignore[attr-defined]
    if actor is None:  # the address keeps its family, to which a sign-in or a password may yet lead
        set_script_prefix("/")
        return
    has_several = any(other.family != actor.family for other in getattr(request, "actors", []))
    addresses.name_family(request, actor.family.pk if has_several else None)
    timezone.activate(actor.family.zone)


def _remember_family(request: HttpRequest) -> None:
    """An address that names no family, such as a bookmark, opens the one that was last looked at."""
    actor = actor_of(request)
    if not actor or not addresses.family_in(request.path):
        return
    if request.session.get(CURRENT_FAMILY) != actor.family.pk and can_write_soon():
        request.session[CURRENT_FAMILY] = actor.family.pk


def fetch(request: FamilyRequest, model: type[Owned], **lookup: object) -> Owned:
    """The object, if the actor may see it; else 404, as if it did not exist. Call it before changing anything."""
    if found := model.visible_to(request.actor.player).filter(**lookup).first():
        return found
    for other in actors_of(request.user, request.session):
        if other.player != request.actor.player and model.visible_to(other.player).filter(**lookup).exists():
            raise InOtherFamily(other)
    raise Http404
