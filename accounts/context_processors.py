from django.http import HttpRequest

from accounts.access import actor_of


def actor(request: HttpRequest) -> dict[str, object]:
    current = actor_of(request)
    others = [other for other in getattr(request, "actors", []) if current and other.family != current.family]
    return {"actor": current, "other_actors": others}
