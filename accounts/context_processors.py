from django.http import HttpRequest

from accounts.access import actor_of
from accounts.actor import Actor


def actor(request: HttpRequest) -> dict[str, Actor | None]:
    return {"actor": actor_of(request)}
