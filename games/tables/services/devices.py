"""Tying seats to devices."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from accounts import queries
from accounts.actor import Actor
from accounts.models import SharedDevice
from config.runtime.database import can_write_soon
from games.tables.devices import SHARED, Here, Place
from games.tables.models import Seat, Stage, Table
from games.tables.services import lobby, seating
from games.tables.services.locking import lock_table


def claim_seats(table: Table, actor: Actor, here: Here, *, also_lost: bool = False) -> list[Seat]:
    """The table's seats, after those of the actor's that are on no device have come to this one.

    With `also_lost`, so do those whose device has been signed out. No other screen shows them, so none is told.
    While something holds the write lock they are left as they are, for the screen to take later.
    """
    seats = table.seats.select_related("player", "holder")
    free = [seat for seat in _held(seats, here) if not seat.device or (also_lost and _is_lost(seat.place, actor))]
    if free and can_write_soon():
        take_seats(free, here)
        return list(seats.all())
    return list(seats)


def unclaimed(seats: Iterable[Seat], here: Here) -> list[Seat]:
    """Those that are on no device, and will be on this one unless their player opens another first."""
    return [seat for seat in _held(seats, here) if not seat.device]


@transaction.atomic
def take_seats(seats: Iterable[Seat], here: Here) -> None:
    for seat in seats:  # of two devices that come at once, one finds the seat changed
        as_found = Seat.objects.filter(pk=seat.pk, player=seat.player_id, holder=seat.holder_id, device=seat.device)
        as_found.update(device=here.sign_in)


def move_seats(table: Table, places: Mapping[Seat, Place]) -> None:
    if table.stage == Stage.LOBBY:
        for seat, place in places.items():
            lobby.change_seat(table, seat.pk, place=place)
        return
    with lock_table(table.pk) as sitting:
        for seat, place in places.items():
            assert place.holder_id is not None
            seating.move_to_device(sitting, seat.number, place.holder_id, place.device)


def _held(seats: Iterable[Seat], here: Here) -> list[Seat]:
    return [seat for seat in seats if seat.place.holder_id == here.player_id and not here.shows(seat.place)]


def _is_lost(place: Place, actor: Actor) -> bool:
    if place.is_shared:
        return not SharedDevice.objects.filter(pk=place.device.removeprefix(SHARED)).exists()
    return all(device.handle != place.device for device in queries.devices_of(actor.user))
