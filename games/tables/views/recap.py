"""What a player missed at an unhurried table."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from games.tables.devices import Here
from games.tables.models import Stage, Table
from games.tables.screen.recap import recap_for
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.setup import setup_of
from games.tables.storage.snapshot import Snapshot


@allow(Access.GUEST)
@require_safe
@never_cache
def show(request: FamilyRequest, table_id: int) -> HttpResponse:
    table = fetch(request, Table, pk=table_id)
    seats = list(table.seats.select_related("player"))
    viewer = ScreenRights(request.actor, setup_of(table, seats), Here.of(request.actor, request.session))
    if table.stage == Stage.LOBBY or not table.is_unhurried or not viewer.seats_followed:
        return HttpResponse(status=204)
    now, occupants = Snapshot.of(table), viewer.seating.occupants
    playing_here = () if table.is_over else viewer.seats
    nudge = now.flow.nudge_for(now.state.turn) if now.state.turn in playing_here else None
    context = {
        "version": table.version,
        "recap": recap_for(table, [seats[number] for number in viewer.seats_followed], occupants, get_language()),
        "nudger": occupants[nudge.by] if nudge else None,
        "stood_in": [occupants[seat] for seat in playing_here if now.flow.robots[seat]],
        "is_over": table.is_over,
    }
    return render(request, "tables/recap.html", context)
