from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

from accounts.actor import actors_of


class ActorMiddleware:
    """Sets `request.actor`, the family's time zone and the user's language."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        actor = next(iter(actors_of(request.user, request.session)), None)
        request.actor = actor  # type: ignore[attr-defined]
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        with timezone.override(actor.family.zone if actor else None):
            return self.get_response(request)
