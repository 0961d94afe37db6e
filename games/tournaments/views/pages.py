"""What players and spectators see. A draft is never among it."""

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import Access, FamilyRequest, allow, fetch
from config.hosting.network import shareable_url
from games.ledger.models import Game
from games.tournaments.models import Tournament
from games.tournaments.queries import Progress
from games.tournaments.queries.lookups import whereabouts
from games.tournaments.views.board import board_context, shared_board

PAGE_SIZE = 12
SCREEN_ROUNDS = 3


@allow(Access.GUEST)
def tournament_list(request: FamilyRequest) -> HttpResponse:
    visible = Tournament.visible_to(request.actor.player).order_by(F("finished_at").desc(nulls_first=True), "-pk")
    page = Paginator(visible, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = Progress.of_all(visible.filter(pk__in=[tournament.pk for tournament in page]))
    return render(request, "tournaments/list.html", {"page": page, "shown": shown})


@allow(Access.GUEST)
def tournament_page(request: FamilyRequest, tournament_id: int) -> HttpResponse:
    tournament, player = fetch(request, Tournament, pk=tournament_id), request.actor.player
    may_watch = Game.visible_to(player).filter(occasion_key=tournament.occasion_key).exists()
    board = shared_board(tournament, request.GET.get("round", ""), may_watch)
    context = {"tournament": tournament, "me": whereabouts(tournament, player), "board": board}
    return render(request, "tournaments/tournament.html", context)


@allow(Access.GUEST)
def big_screen(request: FamilyRequest, tournament_id: int) -> HttpResponse:
    return screen_page(request, fetch(request, Tournament, pk=tournament_id), invites=request.actor.is_member)


def screen_page(request: HttpRequest, tournament: Tournament, *, invites: bool) -> HttpResponse:
    progress = Progress.of(tournament)
    context = board_context(progress)
    # A projector cannot scroll sideways: it gets the previous round, this one and the next.
    context["bracket"] = context["bracket"][: max(len(progress.published) + 1, SCREEN_ROUNDS)][-SCREEN_ROUNDS:]
    if invites and tournament.entry_open and progress.takes_entries:
        context["entry_url"] = shareable_url(request, tournament.entry_path)
    return render(request, "tournaments/screen.html", context)
