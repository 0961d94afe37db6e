"""The TV's own page, which stays, and the pictures that it shows in a frame, one at a time."""

from typing import TypeVar

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import Access, allow
from accounts.models import FamilyOwned, PairedTv
from accounts.services import tvs
from accounts.tv_access import TvRequest, allow_tv, show_as
from config.hosting.network import shareable_url
from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.ledger.queries import finished_games
from games.ledger.views.pad import on_tv
from games.seasons.queries.surprise import is_hidden
from games.seasons.queries.tables import season_of, top
from games.tables.models import Stage, Table
from games.tables.queries import join_path
from games.tables.sessions.session import ScreenSession
from games.tables.storage.setup import occupants_of
from games.tables.views.table import room_page
from games.tournaments.models import Tournament
from games.tournaments.views.pages import screen_page
from games.tv.choosing import choose
from games.tv.happenings import happenings, is_on
from games.tv.tables import watch

Shown = TypeVar("Shown", bound=FamilyOwned)

LATEST_GAMES = 4


@allow(Access.ANYONE)
@require_safe
@never_cache
def home(request: TvRequest) -> HttpResponse:
    """Until it is paired, the page asks for itself again and again, and so gets a new code when its own runs out."""
    try:
        if request.htmx and not request.COOKIES:
            raise Refused(_("This browser keeps no cookies, so it cannot be paired. Allow them, and reload the page."))
        known = tvs.recognise(request)
    except Refused as refusal:
        return render(request, "tv/code.html", {"complaint": refusal})
    if isinstance(known, PairedTv):
        show_as(request, known)
        return HttpResponseClientRefresh() if request.htmx else render(request, "tv/home.html")
    pair_url = shareable_url(request, reverse("accounts:pair_tv", query={"code": str(known)}))
    response = render(request, "tv/code.html", {"code": known, "pair_url": pair_url})
    tvs.remember(request, response)
    return response


@allow_tv()
def now(request: TvRequest) -> HttpResponse:
    chosen = choose(happenings(request.family), request.GET.get("showing", ""))
    key, url = (chosen.key, chosen.url) if chosen else ("", reverse("tv:idle"))
    response = JsonResponse({"key": key, "url": url})
    assert request.tv is not None
    tvs.renew(request.tv, request, response)
    return response


@allow_tv()
def idle(request: TvRequest) -> HttpResponse:
    season = season_of(request.family)
    latest = finished_games(request.family).reverse().prefetch_related("participants__player")[:LATEST_GAMES]
    context = {
        "season": season,
        "is_hidden": is_hidden(season),
        "leaders": top(request.family),
        "games": [(game, [each for each in game.participants.all() if each.place == 1]) for game in latest],
        "site_url": shareable_url(request, "/"),
    }
    return render(request, "tv/idle.html", context)


@allow_tv()
def lobby(request: TvRequest, table_id: int) -> HttpResponse:
    table = _fetch(request, Table, "table", table_id)
    if table.stage != Stage.LOBBY:
        raise Http404
    context = {
        "table": table,
        "occupants": occupants_of(seat for seat in table.seats.select_related("player") if not seat.is_deserted),
        "join_url": shareable_url(request, join_path(table)),
    }
    return render(request, "tv/lobby.html", context)


@allow_tv()
def table(request: TvRequest, table_id: int) -> HttpResponse:
    addresses = {"socket_url": f"/ws/tv/table/{table_id}/", "frame_url": reverse("tv:frame", args=[table_id])}
    watched, visit = _watch(request, table_id)
    return room_page(request, watched, visit, **addresses)


@allow_tv()
def frame(request: TvRequest, table_id: int) -> HttpResponse:
    """For when no socket gets through: the whole screen, or nothing if there is no news."""
    watched, visit = _watch(request, table_id)
    return HttpResponse(status=204) if request.GET.get("seen") == str(watched.version) else HttpResponse(visit.frame())


@allow_tv()
def pad(request: TvRequest, game_id: int) -> HttpResponse:
    return on_tv(request, _fetch(request, Game, "pad", game_id))


@allow_tv()
def tournament(request: TvRequest, tournament_id: int) -> HttpResponse:
    return screen_page(request, _fetch(request, Tournament, "tournament", tournament_id), invites=True)


def _fetch(request: TvRequest, model: type[Shown], what: str, pk: int) -> Shown:
    if not is_on(request.family, f"{what}-{pk}"):
        raise Http404
    return get_object_or_404(model, family=request.family, pk=pk)


def _watch(request: TvRequest, table_id: int) -> tuple[Table, ScreenSession]:
    if request.tv and (watched := watch(request.tv, table_id)):
        return watched
    raise Http404
