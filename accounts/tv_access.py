"""The one door for a paired TV. It has no user, so to every view without `allow_tv` it is a stranger."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_replace
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from accounts.access import Access, FamilyRequest, View, act_as, allow
from accounts.models import Family, PairedTv
from accounts.services import tvs
from config.runtime import addresses


class TvRequest(HttpRequest):
    """A request to a view with `allow_tv`. It has no actor to go by."""

    family: Family
    tv: PairedTv | None  # None when it is a person who looks
    htmx: HtmxDetails


def allow_tv(people: Access | None = None) -> Callable[[View], View]:
    """Declare a view that only shows. A paired TV may GET it, in the frame of its own page, and so may `people`."""

    def decorate(view: View) -> View:
        on_tv = require_safe(_framed(view))

        def for_a_person(request: FamilyRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            request.family, request.tv = request.actor.family, None  # type: ignore[attr-defined]
            return view(request, *args, **kwargs)

        otherwise = allow(people)(for_a_person) if people else _refuse

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            tv = tvs.known_by(request.COOKIES)
            if tv is None and tvs.COOKIE in request.COOKIES and not request.user.is_authenticated:
                return _signed_out(request)
            if tv is None or addresses.family_in(request.path) not in (None, tv.family_id):
                return otherwise(request, *args, **kwargs)
            show_as(request, tv)
            response: HttpResponseBase = on_tv(request, *args, **kwargs)
            return response

        guarded.access = people  # type: ignore[attr-defined]
        return guarded

    return decorate


def show_as(request: HttpRequest, tv: PairedTv) -> None:
    """Make the rest of the request the TV's, whoever else is signed in on that browser."""
    act_as(request, None)
    request.family, request.tv = tv.family, tv  # type: ignore[attr-defined]
    timezone.activate(tv.family.zone)
    translation.activate(tv.language)


def _framed(view: View) -> View:
    framed: View = never_cache(xframe_options_sameorigin(csp_replace({"frame-ancestors": [SELF]})(view)))
    return framed


@_framed
def _signed_out(request: HttpRequest) -> HttpResponseBase:
    """A frame may find out before the TV's own page does, and neither the sign-in nor an error page can be framed."""
    return HttpResponseForbidden(_("The device is signed out."), headers={"HX-Refresh": "true"})


def _refuse(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
    if getattr(request, "htmx", None):  # a page that was refreshing itself must not stay as it is
        return HttpResponseForbidden(headers={"HX-Refresh": "true"})
    raise PermissionDenied
