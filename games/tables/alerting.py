"""What a table tells those who are not looking at it. The words come from who sits there, never from the cards."""

import time
from datetime import UTC, datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.alerts import services as alerts
from games.alerts.messages import Message
from games.alerts.models import Alert, Kind
from games.tables.models import Seat, Stage, Table
from games.tables.storage.setup import occupants_of
from games.tables.storage.snapshot import Snapshot


def tell_seated(table: Table, seat: Seat) -> None:
    """For a new seat in a lobby. Someone who took it themselves is looking, and so is never sent this."""
    if seat.player_id and seat.player_id != table.host_id and not seat.holder_id:
        alerts.tell(seat.player_id, Kind.SEAT, table.pk, seat.pk)


def nudge(table: Table, seat: int, by: int) -> bool:
    """Tell the seat in turn that the seat `by` is waiting. False if its player cannot be reached."""
    return _tell_seat(table, seat, Kind.NUDGE, time.time_ns(), by=by)


def remind(table: Table, seat: int, stand_in_at: float) -> bool:
    """Tell the seat in turn that the computer takes over at that Unix time. False if its player cannot be reached."""
    return _tell_seat(table, seat, Kind.REMINDER, int(stand_in_at))


def _tell_seat(table: Table, number: int, kind: Kind, moment: int, **details: int) -> bool:
    player_id, turn = table.seats.get(number=number).place.holder_id, Snapshot.of(table).flow.turn_began
    return bool(player_id and alerts.tell(player_id, kind, table.pk, moment, turn=turn, **details))


def awaited_seat(table: Table) -> int | None:
    """The seat whose turn it is, if a person plays it."""
    if table.stage != Stage.PLAYING or table.is_practice:
        return None
    now = Snapshot.of(table)
    return None if now.state.phase == "deal" or now.flow.robots[now.state.turn] else int(now.state.turn)


def write_turn(alert: Alert) -> Message | None:
    """The words of a turn, a nudge or a reminder, for as long as the turn lasts that it was meant for."""
    table = Table.visible_to(alert.player).filter(pk=alert.subject).first()
    number = awaited_seat(table) if table else None
    if table is None or number is None or Snapshot.of(table).flow.turn_began != alert.details["turn"]:
        return None
    seats = list(table.seats.select_related("player"))
    seat = seats[number]
    if seat.place.holder_id != alert.player_id:
        return None
    if alert.kind == Kind.NUDGE:
        title = _("%(name)s is waiting for you") % {"name": seats[alert.details["by"]]}
    elif alert.kind == Kind.REMINDER:
        at = timezone.localtime(datetime.fromtimestamp(alert.moment, UTC))
        when = {"day": date_format(at, "l"), "time": date_format(at, "H:i")}
        title = _("The computer takes your seat on %(day)s at %(time)s") % when
    elif seat.holder_id:
        title = _("It is %(name)s's turn") % {"name": seat}
    else:
        title = _("It is your turn")
    return _message(title, table, seats, seat)


def write_seat(alert: Alert) -> Message | None:
    table = Table.visible_to(alert.player).filter(pk=alert.subject).first()
    seats = list(table.seats.select_related("player")) if table and not table.is_over else []
    seat = next((seat for seat in seats if seat.player_id == alert.player_id), None)
    return _message(_("You have a seat at a new table"), table, seats, seat) if table and seat else None


def _message(title: str, table: Table, seats: list[Seat], own: Seat) -> Message:
    others = ", ".join(str(each.name) for each in occupants_of(seats) if each.number != own.number)
    body = _("%(game)s with %(names)s") % {"game": table, "names": others} if others else str(table)
    return Message(title, body, reverse("tables:table", args=[table.pk]))
