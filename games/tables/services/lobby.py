"""A table before its game begins: who sits where, and by which rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Role
from config import live
from games.ledger.kinds import Kind
from games.tables.errors import Refused
from games.tables.models import Seat, Stage, Table
from games.tables.services.sitting import sitting_at

MOST_LOBBIES = 10  # for one host
SETTINGS = ("options", "knock_window", "turn_timer", "pace", "hints", "stand_ins")


@transaction.atomic
def open_lobby(host: Player, kind: str) -> Table:
    """A lobby with the host seated and the family's saved house rules."""
    waiting = Table.objects.filter(host=host, stage=Stage.LOBBY)
    if unused := waiting.filter(kind=kind).exclude(seats__number=1).first():
        return unused
    if waiting.count() >= MOST_LOBBIES:
        raise Refused(_("You have many tables waiting already. Start or close one of them first."))
    table = Table.objects.create(
        family=host.family, kind=kind, host=host, options=host.family.house_rules.get(kind, {})
    )
    sit(table, host)
    return table


def open_rematch(finished: Table, host: Player) -> Table:
    """A lobby with the same seats and settings. Everyone who asks gets the same one."""
    with sitting_at(finished.pk) as sitting:
        if sitting.table.rematch:
            return sitting.table.rematch
        settings = {name: getattr(sitting.table, name) for name in SETTINGS}
        table = Table.objects.create(family_id=finished.family_id, kind=finished.kind, host=host, **settings)
        with _seats_of(table) as seats:
            seats += (
                Seat(table=table, player=old.player, bot_level=old.bot_level, holder=old.holder, hints=old.hints)
                for old in finished.seats.filter(player__left_at=None)
            )
        sitting.store(rematch_id=table.pk)
        sitting.setup_changed()
        return table


def sit(table: Table, who: Player | str) -> None:
    """Seat a player or a computer player. Someone with no sign-in shares the host's device."""
    with _seats_of(table) as seats:
        if any(seat.player == who for seat in seats):
            return
        require_room(table)
        if isinstance(who, str):
            seats.append(Seat(table=table, bot_level=who))
        else:
            seats.append(Seat(table=table, player=who, hints=table.hints, holder=None if who.signs_in else table.host))
        if table.kind == Kind.ATHLETE:
            seats.insert(0, seats.pop(seats.index(max(seats, key=_youth))))


def require_room(table: Table) -> None:
    """Inside a transaction, the room is then held until it ends."""
    with _seats_of(table) as seats:
        if len(seats) >= table.rules.players[-1]:
            raise Refused(_("The table is full."))


def leave(table: Table, seat_id: int) -> None:
    with _seats_of(table) as seats:
        seats[:] = [seat for seat in seats if seat.pk != seat_id]
        table.seats.filter(pk=seat_id).delete()


def move_up(table: Table, seat_id: int) -> None:
    with _seats_of(table) as seats:
        for index, seat in enumerate(seats):
            if seat.pk == seat_id and index:
                seats.insert(index - 1, seats.pop(index))


def change_seat(table: Table, seat_id: int, **fields: Any) -> None:
    with _seats_of(table) as seats:
        for seat in seats:
            if seat.pk == seat_id:
                for name, value in fields.items():
                    setattr(seat, name, value)


def configure(table: Table, **settings: Any) -> None:
    with _seats_of(table) as seats:
        Table.objects.filter(pk=table.pk).update(**settings)
        if settings.get("hints", table.hints) != table.hints:
            for seat in seats:
                seat.hints = settings["hints"] and seat.player is not None


def close(table: Table) -> None:
    with _seats_of(table) as seats:
        seats.clear()
        Table.objects.filter(pk=table.pk).delete()


def _youth(seat: Seat) -> tuple[int, date]:
    """Without a birth date, a child counts as younger than any adult. Computer players come last."""
    if seat.player is None:
        return -1, date.min
    return seat.player.role == Role.CHILD, seat.player.birth_date or date.min


@contextmanager
def _seats_of(table: Table) -> Iterator[list[Seat]]:
    """Lock a lobby and lend out its seats, which are then numbered and saved in the order they are left in."""
    with transaction.atomic():
        if not Table.objects.select_for_update().filter(pk=table.pk, stage=Stage.LOBBY).first():
            raise Refused(_("The game has already begun."))
        seats = list(Seat.objects.filter(table=table).select_related("player"))
        yield seats
        for number, seat in enumerate(seats):
            seat.number = number
            seat.save()
        Table.objects.filter(pk=table.pk).update(version=F("version") + 1)
        live.family_changed(table.family_id)
