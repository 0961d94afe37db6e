from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

from accounts import sessions
from accounts.actor import actors_of
from accounts.models import User
from accounts.services import shared_devices


class ActorMiddleware:
    """Sets `request.actor`, the family's time zone and the user's language, and keeps the device signed in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        user = request.user
        actors = actors_of(user, request.session)
        actor = actors[0] if actors else None
        request.actor, request.actors = actor, actors  # type: ignore[attr-defined]
        if isinstance(user, User):
            sessions.renew(request.session)
            if sessions.is_locked(request.session):
                user.suspend_powers()
            if user.language:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
        with timezone.override(actor.family.zone if actor else None):
            response = self.get_response(request)
        if request.session.modified:
            shared_devices.renew(request, response)
        return response
