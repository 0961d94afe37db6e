from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import Access, FamilyRequest, actor_of, allow
from accounts.actor import Actor, actors_of
from games.home import overview
from games.home.shelf import SHELF


@allow(Access.SIGNED_IN)
def home(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    if actor is None:
        # The address may name a family that the user has just left.
        return redirect("home" if actors_of(request.user, request.session) else "accounts:me")
    return render(request, "home/home.html", {"shelf": SHELF.values(), **_news(actor)})


@allow(Access.GUEST)
def news(request: FamilyRequest) -> HttpResponse:
    """The parts of the home page that change while it is open."""
    return render(request, "home/news.html", _news(request.actor))


def _news(actor: Actor) -> dict[str, object]:
    underway = overview.underway(actor.player)
    if not actor.is_member:
        return {"underway": underway, "games": overview.own_games(actor.player)}
    lately = overview.lately(actor.player)
    is_alone = actor.family.players.count() == 1
    return {"underway": underway, "lately": lately, "games": lately.games, "is_alone": is_alone}
