"""The table's page, and its fallback for when a socket cannot get through."""

from contextlib import suppress

from asgiref.sync import async_to_sync
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.consumers import MAX_FRAME
from games import catalog
from games.ledger.rule_sets.queries import RuleSets
from games.rules.errors import Malformed
from games.rules.reading import Node, parse_json
from games.tables.devices import Here
from games.tables.models import Stage, Table
from games.tables.screen.frames import log_lines
from games.tables.services.devices import claim_seats
from games.tables.sessions.rights import ScreenRights
from games.tables.sessions.session import ScreenSession
from games.tables.storage import history
from games.tables.storage.setup import occupants_of
from games.tables.views import lobby


@allow(Access.GUEST)
@require_safe
@never_cache
def show(request: FamilyRequest, table_id: int, is_tv: bool = False) -> HttpResponse:
    table = fetch(request, Table, pk=table_id)
    if is_tv and table.is_puzzle:
        raise Http404
    if table.stage == Stage.LOBBY:
        return lobby.page(request, table)
    return room_page(request, table, _visit(request, table, is_tv=is_tv, is_arriving=True))


def room_page(request: HttpRequest, table: Table, visit: ScreenSession, **more: object) -> HttpResponse:
    is_standard = not (table.game and table.game.ruleset)
    rules_name = "" if is_standard else RuleSets(table.family, table.kind).name_of(table.options, table.seats.count())
    context = {
        "table": table,
        "table_id": table.pk,
        "kind": table.kind,
        "options": table.options,
        "rules_name": rules_name,
        "game_name": table.get_kind_display(),
        "viewer": visit.viewer,
        "sides": _sides(visit.viewer),
        "parts": visit.painter.changes(visit.scene()),
    }
    return render(request, catalog.table(table.kind).screen.page, context | more)


@allow(Access.GUEST)
@require_POST
def ask(request: FamilyRequest, table_id: int) -> HttpResponse:
    """The same requests as on the socket. The answer is the whole screen, or nothing if a ping finds no news."""
    table = fetch(request, Table, pk=table_id)
    if table.stage == Stage.LOBBY:
        raise Http404
    if request.content_type == "multipart/form-data":  # its body has been read as a form
        raise BadRequest
    if len(request.body) > MAX_FRAME:
        return HttpResponse(status=413)
    visit = _visit(request, table, is_tv="tv" in request.GET)
    with suppress(Malformed):  # `answer` says so
        asked = Node(parse_json(request.body), "request")
        if (asked.get("do").value, asked.get("seen", None).value) == ("ping", table.version):
            return HttpResponse(status=204)
        visit.resumed(asked)
    return HttpResponse(async_to_sync(visit.answer)(request.body))


@allow(Access.GUEST)
@require_safe
@never_cache
def log(request: FamilyRequest, table_id: int) -> HttpResponse:
    """The round's lines, for a screen that is scrolled back. They tell only what everyone at the table saw."""
    table = fetch(request, Table, pk=table_id)
    screen, occupants = catalog.table(table.kind).screen, occupants_of(table.seats.select_related("player"))
    return HttpResponse(log_lines(history.since_the_deal(table.pk), screen, occupants, get_language()))


@allow(Access.GUEST)
@require_safe
def of_game(request: FamilyRequest, game_id: int) -> HttpResponse:
    return redirect(fetch(request, Table, game=game_id))


def _visit(request: FamilyRequest, table: Table, *, is_tv: bool, is_arriving: bool = False) -> ScreenSession:
    """Only a person who opens the page is arriving. A screen that reconnects by itself takes no lost seat."""
    here = Here.of(request.actor, request.session)
    if not is_tv:
        claim_seats(table, request.actor, here, also_lost=is_arriving)
    return ScreenSession(table, request.actor, here, get_language(), is_tv=is_tv)


def _sides(viewer: ScreenRights) -> dict[str, list[int]]:
    """The seats clockwise round the table, from the viewer's own if they have just one."""
    count = len(viewer.seating.occupants)
    own = list(viewer.seats) if len(viewer.seats) == 1 else []
    others = [(own[0] + step) % count for step in range(1, count)] if own else list(range(count))
    flank = 0 if len(others) < 3 else 1 if len(others) < 6 else 2
    return {
        "left": others[:flank],
        "top": others[flank : len(others) - flank],
        "right": others[len(others) - flank :],
        "own": own,
    }
