"""The ways to a table: a new lobby, a quick game, a lesson, a rematch and a join link."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.forms.families import GuestForm
from accounts.services.guests import admit_guest, player_in
from accounts.views.common import unless_refused
from games import catalog
from games.ledger.rule_sets.queries import RuleSets
from games.rules.reading import Json
from games.tables import queries
from games.tables.models import Level, Stage, Table
from games.tables.play import Play
from games.tables.services import lobby, opening
from games.tables.storage.setup import open_rematch_of


def _play(kind: str) -> Play:
    try:
        return catalog.table(kind).play
    except KeyError:
        raise Http404 from None


def _rules(request: FamilyRequest, kind: str) -> Json | None:
    """Those of the rule set that was chosen, if one was."""
    key = request.POST.get("rule_set")
    return RuleSets(request.actor.family, kind).chosen(key).options if key else None


def _go_to(request: FamilyRequest, opened: Callable[[], Table]) -> HttpResponse:
    with unless_refused(request):
        return redirect(opened())
    return redirect("home")


@allow(Access.MEMBER)
def new(request: FamilyRequest) -> HttpResponse:
    if request.method == "POST":
        kind = _play(request.POST.get("kind", "")).rules.id
        return _go_to(request, lambda: lobby.open_lobby(request.actor.player, kind, _rules(request, kind)))
    return render(request, "tables/new.html", {"games": [game for game in catalog.GAME_TYPES.values() if game.table]})


@allow(Access.MEMBER)
@require_POST
def quick(request: FamilyRequest, kind: str) -> HttpResponse:
    if not _play(kind).computer_players:
        raise Http404
    player = request.actor.player
    level = request.POST.get("level") or queries.usual_level(player, kind)
    if level not in Level.values:
        raise BadRequest
    return _go_to(request, lambda: opening.open_quick_game(player, kind, _rules(request, kind), level))


@allow(Access.GUEST)
@require_POST
def tutorial(request: FamilyRequest, kind: str) -> HttpResponse:
    if not _play(kind).lesson:
        raise Http404
    return _go_to(request, lambda: opening.open_lesson(request.actor.player, kind))


@allow(Access.MEMBER)
@require_POST
def rematch(request: FamilyRequest, table_id: int) -> HttpResponse:
    table = fetch(request, Table, pk=table_id, stage__in=[Stage.FINISHED, Stage.ABANDONED], game__isnull=False)
    if table.game and table.game.organised:
        raise PermissionDenied
    url = lobby.open_rematch(table, request.actor.player).get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@allow(Access.GUEST)
@require_safe
def join_rematch(request: FamilyRequest, table_id: int) -> HttpResponse:
    """For a guest, who cannot open one. The link may be older than the rematch's end."""
    table = fetch(request, Table, pk=table_id)
    rematch = open_rematch_of(table)
    if rematch and Table.visible_to(request.actor.player).filter(pk=rematch.pk).exists():
        return redirect(rematch)
    messages.info(request, _("No rematch has a seat for you just now. Ask the host for a link."))
    return redirect("home")


@allow(Access.ANYONE)
def join(request: HttpRequest, table_id: int, token: str) -> HttpResponse:
    """Opening the link changes nothing, so a chat app's preview takes no seat."""
    table = queries.invited_to(table_id, token)
    if table is None:
        raise Http404
    player = player_in(request, table.family)
    is_let_in = player and Table.visible_to(player).filter(pk=table.pk).exists()
    if is_let_in and (table.stage != Stage.LOBBY or table.seats.filter(player=player).exists()):
        return redirect(table)
    form = None if player else GuestForm(request.POST or None, request=request, family=table.family)
    is_open = table.stage == Stage.LOBBY and table.seats.filter(player__left_at=None).count() < table.rules.players[-1]
    if request.method == "POST" and is_open and (form is None or form.is_valid()):
        with unless_refused(request):
            lobby.require_room(table)
            lobby.sit(table, admit_guest(request, table.family, form.cleaned_data["name"] if form else ""))
            return redirect(table)
    context = {"table": table, "form": form, "player": player, "is_open": is_open}
    return render(request, "tables/join.html", context)
