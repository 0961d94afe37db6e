"""A table before its game begins: who sits where, and by which rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Role
from config.runtime import live
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.handicaps import require_level
from games.ledger.house_rules import for_all_seats
from games.rules.errors import Malformed
from games.rules.reading import Json
from games.tables import alerting
from games.tables.chat.services import keep_call
from games.tables.devices import Place
from games.tables.models import Seat, Stage, Table
from games.tables.services.locking import LockedTable, lock_table
from games.tables.storage.setup import latest_of

MOST_LOBBIES = 10  # for one host
USUAL_KNOCK_WINDOW = Table._meta.get_field("knock_window").default
SETTINGS = ("is_unhurried", "knock_window", "turn_timer", "pace", "hints", "stand_ins", "ordered_by_hand")


@transaction.atomic
def open_lobby(host: Player, kind: str, options: Json | None = None) -> Table:
    """A lobby with the host seated, and the family's saved house rules unless others are given."""
    waiting = Table.objects.filter(host=host, stage=Stage.LOBBY)
    if unused := waiting.filter(kind=kind).exclude(seats__number=1).first():
        sit(unused, host)
        if options is not None:
            replace_rules(unused, options)
        return unused
    if waiting.count() >= MOST_LOBBIES:
        raise Refused(_("You have many tables waiting already. Start or close one of them first."))
    options = host.family.house_rules.get(kind, {}) if options is None else options
    table = Table.objects.create(family=host.family, kind=kind, host=host, options=options)
    sit(table, host)
    return table


def open_rematch(finished: Table, host: Player) -> Table:
    """A lobby with the same seats and settings. Everyone who asks gets the same one, until that game is over too."""
    with lock_table(finished.pk) as sitting:
        latest = latest_of(sitting.table)
        while latest.is_over:
            if latest == finished:
                latest = _follow(sitting, sitting, host)
            else:
                with lock_table(latest.pk) as last:
                    latest = latest_of(last.table) if last.table.rematch_id else _follow(last, sitting, host)
                sitting.setup_changed()
        return latest


def _follow(last: LockedTable, model: LockedTable, host: Player) -> Table:
    """Continue a line of rematches with a lobby like the model. A guest who left that game is not seated again."""
    earlier = Table.objects.get(pk=model.table.pk)
    settings = {name: getattr(earlier, name) for name in SETTINGS}
    table = Table.objects.create(
        family_id=earlier.family_id, kind=earlier.kind, host=host, options=earlier.chosen_options, **settings
    )
    with _seats_of(table) as seats:
        for seat in earlier.seats.select_related("player"):
            if not (seat.player and seat.player.is_guest and model.flow.robots[seat.number]):
                seat.pk, seat.table, seat.seen_version = None, table, 0  # saved as a copy
                seats.append(seat)
    clear_deserted_seats(table)
    keep_call(earlier, table)
    last.store(rematch_id=table.pk)
    last.setup_changed()
    return table


def sit(table: Table, who: Player | str, place: Place | None = None) -> None:
    """Seat a player or a computer player. Unless a place is given, someone with no sign-in shares the host's device."""
    with _seats_of(table) as seats:
        if any(seat.player == who for seat in seats):
            return
        _require_room(table, seats)
        if isinstance(who, str):
            seats.append(Seat(table=table, bot_level=who))
            return
        settings = Table.objects.get(pk=table.pk)
        seat = Seat(table=table, player=who, hints=settings.hints)
        seat.place = place or _usual_place(table, who)
        is_youngest = all(_youth(seat) > _youth(other) for other in seats)
        begins = table.play.youngest_first and is_youngest and not settings.ordered_by_hand
        seats.insert(0 if begins else len(seats), seat)


def clear_deserted_seats(table: Table) -> None:
    """Whoever has left the family loses their seat, and any that was played on their device."""
    if table.seats.filter(Q(player__left_at__isnull=False) | Q(holder__left_at__isnull=False)).exists():
        with _seats_of(table):
            pass


def require_room(table: Table) -> None:
    """Inside a transaction, the room is then held until it ends."""
    with _seats_of(table) as seats:
        _require_room(table, seats)


def leave(table: Table, seat_id: int) -> None:
    with _seats_of(table) as seats:
        gone = next((seat for seat in seats if seat.pk == seat_id), None)
        seats[:] = [seat for seat in seats if seat is not gone]
        for seat in seats:  # a guest can no longer open the table
            if seat.player and gone and gone.player and gone.player.is_guest and seat.holder == gone.player:
                seat.place = _usual_place(table, seat.player)
        table.seats.filter(pk=seat_id).delete()


def move_up(table: Table, seat_id: int) -> None:
    with _seats_of(table) as seats:
        for index, seat in enumerate(seats):
            if seat.pk == seat_id and index:
                seats.insert(index - 1, seats.pop(index))
                Table.objects.filter(pk=table.pk).update(ordered_by_hand=True)


def change_seat(table: Table, seat_id: int, **fields: Any) -> None:
    with _seats_of(table) as seats:
        for seat in seats:
            if seat.pk == seat_id:
                for name, value in fields.items():
                    setattr(seat, name, value)


def give_handicap(table: Table, seat_id: int, level: int) -> None:
    require_level(table.kind, level)
    change_seat(table, seat_id, handicap=level)


def configure(table: Table, **settings: Any) -> None:
    with _seats_of(table) as seats:
        stored = Table.objects.filter(pk=table.pk)
        if "hints" in settings and not stored.filter(hints=settings["hints"]).exists():
            for seat in seats:
                seat.hints = settings["hints"] and seat.player is not None
        stored.update(**settings)


def set_unhurried(table: Table, is_unhurried: bool) -> None:
    """The waits that suit one kind of table do not suit the other, so they are chosen anew."""
    with _seats_of(table):
        Table.objects.filter(pk=table.pk).exclude(is_unhurried=is_unhurried).update(
            is_unhurried=is_unhurried, turn_timer=0, knock_window=0 if is_unhurried else USUAL_KNOCK_WINDOW
        )


def change_rules(table: Table, changes: Json) -> Json:
    """Change these house rules and no others, and return all that are chosen. None leaves a rule to the game."""
    with _seats_of(table):
        options = Table.objects.get(pk=table.pk).options | changes
        chosen = {name: value for name, value in options.items() if value is not None}
        try:
            catalog.scoring(table.kind).house_rules(table.rules.players[0], for_all_seats(chosen))
        except Malformed:
            raise Refused(_("Someone has just chosen other rules. Look at them, and try again.")) from None
        Table.objects.filter(pk=table.pk).update(options=chosen)
        return chosen


def replace_rules(table: Table, options: Json) -> Json:
    """Take another set of house rules, whole."""
    with _seats_of(table):
        return change_rules(table, dict.fromkeys(for_all_seats(Table.objects.get(pk=table.pk).options)) | options)


@transaction.atomic
def close(table: Table) -> None:
    for earlier in Table.objects.filter(rematch=table):
        with lock_table(earlier.pk) as sitting:
            sitting.setup_changed()  # its screens offer to join this one
    with _seats_of(table) as seats:
        seats.clear()
        Table.objects.filter(pk=table.pk).delete()


def _require_room(table: Table, seats: list[Seat]) -> None:
    if len(seats) >= table.rules.players[-1]:
        raise Refused(_("The table is full."))


def _usual_place(table: Table, player: Player) -> Place:
    host = table.host
    return Place(player.pk if player.signs_in or host is None or host.left_at else host.pk)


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
        Seat.objects.filter(table=table, player__left_at__isnull=False).delete()
        seats = list(Seat.objects.filter(table=table).select_related("player", "holder"))
        for seat in seats:
            if seat.player and seat.holder and seat.holder.left_at:
                seat.place = _usual_place(table, seat.player)
        yield seats
        for number, seat in enumerate(seats):
            seat.number, is_new = number, seat.pk is None
            seat.save()
            if is_new:
                alerting.tell_seated(table, seat)
        Table.objects.filter(pk=table.pk).update(version=F("version") + 1)
        live.family_changed(table.family_id)
