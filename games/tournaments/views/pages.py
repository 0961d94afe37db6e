"""What players and spectators see. A draft is never among it."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.views.common import full_url
from games.ledger.models import Game
from games.tournaments.models import Tournament
from games.tournaments.queries import Progress
from games.tournaments.queries.advancing import upsets
from games.tournaments.queries.boards import bracket_columns, standings_rows
from games.tournaments.ranking import Scheme, TieBreak
from games.tournaments.wording import SCHEMES, TIE_BREAKS

PAGE_SIZE = 12


@allow(Access.GUEST)
def tournament_list(request: FamilyRequest) -> HttpResponse:
    visible = Tournament.visible_to(request.actor.player).order_by(F("finished_at").desc(nulls_first=True), "-pk")
    page = Paginator(visible, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = Progress.of_all(visible.filter(pk__in=[tournament.pk for tournament in page]))
    return render(request, "tournaments/list.html", {"page": page, "shown": shown})


@allow(Access.GUEST)
def tournament_page(request: FamilyRequest, tournament_id: int) -> HttpResponse:
    progress = Progress.of(fetch(request, Tournament, pk=tournament_id))
    tournament, player = progress.tournament, request.actor.player
    entry = progress.entry_of(player.pk)
    games = Game.visible_to(player).filter(occasion_url=tournament.get_absolute_url())
    context = {
        "entry": entry,
        "my_table": progress.table_of(entry) if entry else None,
        "shown": progress.round_numbered(request.GET.get("round")) or progress.current,
        "watchable": set(games.values_list("pk", flat=True)),
        "upsets": upsets(progress),
        "scheme": SCHEMES[Scheme(tournament.scheme)],
        "tie_breaks": [TIE_BREAKS[TieBreak(name)] for name in tournament.tie_breaks],
    }
    return render(request, "tournaments/tournament.html", _boards(progress) | context)


@allow(Access.GUEST)
def big_screen(request: FamilyRequest, tournament_id: int) -> HttpResponse:
    progress = Progress.of(fetch(request, Tournament, pk=tournament_id))
    context = _boards(progress)
    if request.actor.is_member and progress.tournament.entry_open and progress.takes_entries:
        context["entry_url"] = full_url(request, progress.tournament.entry_path)
    return render(request, "tournaments/screen.html", context)


def _boards(progress: Progress) -> dict[str, Any]:
    return {
        "progress": progress,
        "tournament": progress.tournament,
        "rows": standings_rows(progress),
        "bracket": bracket_columns(progress),
    }
