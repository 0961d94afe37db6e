"""The walls: every view declares who may call it, and fetches a family's objects through `fetch`."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.actor import Actor, actors_of
from accounts.models import FamilyOwned, Role
from accounts.sessions import CURRENT_FAMILY, is_locked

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
        door = "accounts:login"
    elif is_locked(request.session) and (is_adult or actor is None or access is Access.OWNER):
        door = "accounts:unlock"
    else:
        raise PermissionDenied
    htmx = getattr(request, "htmx", None)
    if htmx:  # a fragment must not be swapped for the sign-in page
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/", door).url)
    return redirect_to_login(request.get_full_path(), door)


def allow(access: Access) -> Callable[[View], View]:
    """Declare who may call a view. A link into another of the user's families switches to that family."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not permits(access, request):
                return refuse(request, access)
            try:
                return view(request, *args, **kwargs)
            except InOtherFamily as elsewhere:
                cast(FamilyRequest, request).actor = elsewhere.actor
                if not permits(access, request):
                    raise PermissionDenied from None
                request.session[CURRENT_FAMILY] = elsewhere.actor.family.pk
                with timezone.override(elsewhere.actor.family.zone):
                    return view(request, *args, **kwargs)

        guarded.access = access  # type: ignore[attr-defined]
        return guarded

    return decorate


def fetch(request: FamilyRequest, model: type[Owned], **lookup: object) -> Owned:
    """The object, if the actor may see it; else 404, as if it did not exist. Call it before changing anything."""
    if found := model.visible_to(request.actor.player).filter(**lookup).first():
        return found
    for other in actors_of(request.user, request.session):
        if other.player != request.actor.player and model.visible_to(other.player).filter(**lookup).exists():
            raise InOtherFamily(other)
    raise Http404
