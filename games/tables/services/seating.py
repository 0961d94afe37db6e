"""Changes of who plays a seat."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.ledger.services.seats import replace_participant
from games.rules.cards import replaced
from games.tables.devices import Place
from games.tables.models import Level, Stage, Table
from games.tables.services import lobby, waiting
from games.tables.services.locking import LockedTable, lock_table
from games.tables.storage.memory import Event


def hand_to_robot(sitting: LockedTable, seat: int) -> None:
    sitting.require_playing()
    if not sitting.table.stand_ins:
        raise Refused(_("The computer may not stand in at this table."))
    if not sitting.flow.robots[seat]:
        _set_robot(sitting, seat, Level.NORMAL.value)
        sitting.log(Event("stand_in", seat))
        Game.objects.filter(table=sitting.table).update(with_stand_in=True)
        waiting.deal_if_all_ready(sitting)


@transaction.atomic
def leave_table(table: Table, player: Player) -> None:
    """In a lobby the seat goes. In a game the computer takes it over, so that the others can finish."""
    table = Table.objects.select_for_update().get(pk=table.pk)
    for seat in table.seats.filter(player=player):
        if table.stage == Stage.LOBBY:
            lobby.leave(table, seat.pk)
        else:
            with lock_table(table.pk) as sitting:
                hand_to_robot(sitting, seat.number)


def take_back(sitting: LockedTable, seat: int) -> None:
    sitting.require_playing()
    if sitting.flow.robots[seat]:
        _set_robot(sitting, seat, "")
        sitting.log(Event("back", seat))


def move_to_device(sitting: LockedTable, seat: int, holder_id: int, device: str = "") -> None:
    """From now on the seat is shown on that device of the holder's and on no other. Everyone is told."""
    sitting.require_playing()
    taken = sitting.table.seats.get(number=seat)
    taken.place = Place(holder_id, device)
    taken.save(update_fields=["holder", "device"])
    sitting.setup_changed()
    sitting.log(Event("shares" if taken.holder_id or taken.place.is_shared else "own_device", seat))


def give_hints(sitting: LockedTable, seat: int, allowed: bool) -> None:
    sitting.table.seats.filter(number=seat).update(hints=allowed)
    sitting.setup_changed()
    sitting.log(Event("hints_on" if allowed else "hints_off", seat))


def substitute(table: Table, old: Player, new: Player, *, by: Player | None = None, reason: str = "") -> None:
    """Give a seat, with its cards and scores, to another player."""
    with lock_table(table.pk) as sitting:
        seat = table.seats.get(player=old)
        seat.player, seat.place = new, Place(new.pk)
        seat.save()
        if table.game:
            replace_participant(table.game, seat.number, new, by=by, reason=reason)
        _set_robot(sitting, seat.number, "")
        sitting.remember(wishes=tuple(wish for wish in sitting.flow.wishes if wish.seat != seat.number))
        sitting.setup_changed()


def _set_robot(sitting: LockedTable, seat: int, level: str) -> None:
    sitting.remember(robots=replaced(sitting.flow.robots, seat, level))
    if seat == sitting.state.turn or sitting.state.phase == "deal":
        sitting.remember(since=sitting.now, plan=(), draw_waiting=False)
    if seat == sitting.state.turn and sitting.state.phase != "deal":
        sitting.store(turn_version=sitting.version)
