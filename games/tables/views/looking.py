"""A table's page says whether someone is at it, so that they are not alerted to what they can see."""

from django.http import HttpResponse
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from accounts.access import Access, FamilyRequest, allow, fetch
from config.runtime.addresses import bare
from games.alerts import services as alerts
from games.tables.devices import Here
from games.tables.models import Table


@allow(Access.GUEST)
@require_POST
def report(request: FamilyRequest, table_id: int) -> HttpResponse:
    """It counts for the viewer, and on a shared device for everyone who plays there."""
    table, here = fetch(request, Table, pk=table_id), Here.of(request.actor, request.session)
    places = [seat.place for seat in table.seats.all()]
    players = {here.player_id, *(place.holder_id for place in places if place.holder_id and here.shows(place))}
    note = alerts.note_looking if request.POST.get("looking") == "true" else alerts.note_gone
    note(players, bare(table.get_absolute_url()), slugify(request.POST.get("tab", ""))[:32])
    return HttpResponse(status=204)
