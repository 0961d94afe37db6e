from collections.abc import Callable
from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import Access, FamilyRequest, actor_of, allow, fetch
from accounts.actor import Actor, actors_of
from config.hosting import network
from games import catalog
from games.home import overview
from games.home.box import shelf
from games.ledger.house_rules import for_all_seats, table_sizes
from games.ledger.models import Game
from games.ledger.rule_sets.queries import RuleSets
from games.puzzles.queries import today_for
from games.rules.reading import Json
from games.tables.models import Table
from games.tournaments.models import Tournament

# What an address can ask for the rules of, and how many play by them there.
HAVE_RULES: dict[str, tuple[type[Any], Callable[[Any], int]]] = {
    "table": (Table, lambda table: table.seats.count()),
    "game": (Game, lambda game: game.participants.count()),
    "tournament": (Tournament, lambda tournament: tournament.table_size),
}


@allow(Access.SIGNED_IN)
def home(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    if actor is None:
        # The address may name a family that the user has just left.
        return redirect("home" if actors_of(request.user, request.session) else "accounts:me")
    return render(request, "home/home.html", {"shelf": shelf(), **_news(actor)})


@allow(Access.GUEST)
def news(request: FamilyRequest) -> HttpResponse:
    """The parts of the home page that change while it is open."""
    return render(request, "home/news.html", _news(request.actor))


@allow(Access.ANYONE)
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "home/rules/index.html", {"shelf": shelf()})


@allow(Access.ANYONE)
def game_rules(request: HttpRequest, kind: str) -> HttpResponse:
    """The rules as the family plays them, or as the `set` or the game that the address names has them."""
    game = catalog.GAME_TYPES.get(kind)
    if game is None or game.box is None:
        raise Http404
    actor = actor_of(request)
    sets = RuleSets(actor.family if actor and actor.is_member else None, kind)
    options, players = _rules_asked_for(request, sets)
    name = sets.name_of(options, players)
    context = {"game": game, "rule_sets": sets.offered, "rules_name": name, "is_standard": name == sets.ready[0].name}
    context |= {"table_sizes": table_sizes(kind, options), "table": _table_come_from(request, kind)}
    return render(request, game.box.rules_template, context | game.box.examples(for_all_seats(options)))


def _rules_asked_for(request: HttpRequest, sets: RuleSets) -> tuple[Json, int]:
    """With the number of players that they are settled for, if they are."""
    if "set" in request.GET:
        if named := sets.find(request.GET["set"]):
            return named.options, 0
        raise Http404
    what = next((name for name in HAVE_RULES if name in request.GET), None)
    if what is None or actor_of(request) is None:
        return sets.usual, 0
    found, (_model, players) = _named(request, what, sets.kind), HAVE_RULES[what]
    return found.options, players(found)


def _table_come_from(request: HttpRequest, kind: str) -> Table | None:
    return _named(request, "table", kind) if "table" in request.GET and actor_of(request) else None


def _named(request: HttpRequest, what: str, kind: str) -> Any:
    if not (request.GET[what].isdecimal() and len(request.GET[what]) < 10):
        raise Http404
    return fetch(cast(FamilyRequest, request), HAVE_RULES[what][0], pk=int(request.GET[what]), kind=kind)


@allow(Access.ANYONE)
def connect(request: HttpRequest) -> HttpResponse:
    """How a phone finds the site. `serve --open` shows it on the server's own screen."""
    url = network.shareable_url(request, "/")
    context = {"url": url, "is_unreachable": network.is_loopback(url), "serves_lan": network.serves_lan}
    if network.announced_name:
        context["lasting_url"] = f"http://{network.announced_name}:{request.get_port()}/"
    return render(request, "home/connect.html", context)


def _news(actor: Actor) -> dict[str, object]:
    underway = overview.underway(actor.player)
    title = _("Your turn!") if underway.my_turn else _("Your table is ready") if underway.ready else _("Home")
    if not actor.is_member:
        return {"title": title, "underway": underway, "games": overview.own_games(actor.player)}
    lately = overview.lately(actor.player)
    is_alone = actor.family.players.count() == 1
    news = {"title": title, "underway": underway, "lately": lately, "games": lately.games, "is_alone": is_alone}
    return news | {"puzzles": today_for(actor.player)}
