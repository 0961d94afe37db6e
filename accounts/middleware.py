from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts import sessions
from accounts.access import Access, View, act_as
from accounts.actor import Actor, actors_of
from accounts.models import User
from accounts.services import shared_devices
from config.runtime import addresses
from config.runtime.form_tags import FAMILY_FIELD

USER_COOKIE = "user"


class ActorMiddleware:
    """Sets `request.actor`, the family's time zone and the user's language, and keeps the device signed in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        user = request.user
        actors = request.actors = actors_of(user, request.session)  # type: ignore[attr-defined]
        if isinstance(user, User):
            sessions.renew(request.session)
            if sessions.is_locked(request.session):
                user.suspend_powers()
            if user.language:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
        request.path_info = addresses.bare(request.path_info)
        with addresses.unprefixed(), timezone.override(None):
            act_as(request, _actor_meant(request, actors))
            response = self.get_response(request)
        if request.session.modified:
            shared_devices.renew(request, response)
        _tell_who_is_signed_in(request, response)
        return response


def _actor_meant(request: HttpRequest, actors: list[Actor]) -> Actor | None:
    """The user in the family that the form, the page or the address names. Only if none does, the session's."""
    named = request.POST.get(FAMILY_FIELD) or request.headers.get("X-Family") or addresses.family_in(request.path)
    return next((actor for actor in actors if not named or str(actor.family.pk) == str(named)), None)


def _tell_who_is_signed_in(request: HttpRequest, response: HttpResponseBase) -> None:
    """A page that the browser brings back from its memory reads this to learn that its user has gone."""
    user_id = str(request.user.pk or "")
    if request.COOKIES.get(USER_COOKIE, "") != user_id:
        sessions.set_lasting_cookie(response, USER_COOKIE, user_id, httponly=False)


class OpenDoorsMiddleware(MiddlewareMixin):
    """A page that is open to anyone needs no fresh token if the browser vouches, by `Origin`, that it is ours.

    A sign-in renews the CSRF token, which leaves the doors in every other tab with an old one.
    Other pages still need one: they were drawn for whoever was signed in then, and must not act for the next.
    """

    def process_view(self, request: HttpRequest, view: View, *arguments: object) -> None:
        is_from_our_page = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
        keeps_cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
        if getattr(view, "access", None) is Access.ANYONE and is_from_our_page and keeps_cookies:
            request.csrf_processing_done = True  # type: ignore[attr-defined]
