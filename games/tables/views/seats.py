"""A seat's comings and goings, in a lobby or a running game: another device, a guest's way back, and leaving."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import queries
from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.services import guests
from accounts.views.common import posted, unless_refused
from config.runtime.refusal import Refused
from games.tables.devices import Here
from games.tables.forms import DevicesForm
from games.tables.models import Stage, Table
from games.tables.services import devices, seating
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.setup import setup_of


def _viewer(request: FamilyRequest, table: Table) -> ScreenRights:
    return ScreenRights(request.actor, setup_of(table), Here.of(request.actor, request.session))


@allow(Access.GUEST)
def choose_devices(request: FamilyRequest, table_id: int) -> HttpResponse:
    table = fetch(request, Table, pk=table_id)
    if table.is_over:
        return redirect(table)
    viewer, seats = _viewer(request, table), list(table.seats.select_related("player", "holder"))
    arranges_all = table.stage == Stage.LOBBY and viewer.is_host
    movable = [seat for seat in seats if seat.player and (arranges_all or viewer.may_move(seat.number))]
    form = DevicesForm(posted(request), viewer=viewer, seats=movable)
    if form.is_valid():
        with unless_refused(request):
            devices.move_seats(table, form.places())
        return redirect(table)
    returning = [seat for seat in seats if seat.player and queries.may_be_given_return_code(seat.player)]
    context = {"table": table, "form": form, "guests": returning if viewer.is_host else []}
    return render(request, "tables/devices.html", context)


@allow(Access.MEMBER)
@require_POST
@never_cache
def guest_code(request: FamilyRequest, table_id: int, seat_id: int) -> HttpResponse:
    table = fetch(request, Table, pk=table_id)
    if not _viewer(request, table).is_host:
        raise PermissionDenied
    guest = get_object_or_404(table.seats.exclude(player=None), pk=seat_id).player
    assert guest is not None
    with unless_refused(request):
        if table.is_over:
            raise Refused(_("The game is over."))
        code = guests.return_code(guest, by=request.actor.player, next_path=table.get_absolute_url())
        return render(request, "tables/guest_code.html", {"table": table, "code": code})
    return redirect(table)


@allow(Access.GUEST)
def leave(request: FamilyRequest, table_id: int) -> HttpResponse:
    table, me = fetch(request, Table, pk=table_id), request.actor.player
    if table.is_over or not table.seats.filter(player=me).exists():
        return redirect(table)
    if request.method != "POST":
        return render(request, "tables/leave.html", {"table": table})
    with unless_refused(request):
        seating.leave_table(table, me)
        messages.success(request, _("You have left the table."))
        return redirect("home")
    return redirect(table)
