"""What a screen can ask of its table. Each request is checked against what the viewer may do."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _

from config.runtime.refusal import Refused
from games.rules.reading import Node
from games.tables.models import DAY, Pace
from games.tables.services import ending, moves, seating, unhurried, waiting
from games.tables.services.locking import LockedTable, Stale, lock_table
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.memory import Wish
from games.tables.storage.snapshot import Snapshot

PATIENCE_SECONDS = 120  # after this long anyone at the table may get the game going, since the host may be the one gone
UNHURRIED_PATIENCE_SECONDS = 3 * DAY
MOST_MOVES_AT_ONCE = 60


def perform(table_id: int, viewer: ScreenRights, request: Node) -> Snapshot:
    """Raises `Malformed`, `IllegalMove`, `Refused` or `Stale`, and then changes nothing."""
    handler = HANDLERS[request.get("do").choice(HANDLERS)]
    with lock_table(table_id) as sitting:
        if sitting.table.setup_version != viewer.seating.version:
            raise Stale
        handler(sitting, viewer, request)
    return Snapshot.of(sitting.table)


def _seen(request: Node) -> int:
    return request.get("seen").integer()


def _any_seat(viewer: ScreenRights, request: Node) -> int:
    return request.get("seat").integer(0, len(viewer.seating.occupants) - 1)


def own_seat(viewer: ScreenRights, request: Node) -> int:
    if request.optional("seat") is None:  # a screen that shows no hand was tapped
        raise Refused(_why_no_hand(viewer))
    seat = request.get("seat").integer()
    if seat not in viewer.seats:
        raise Refused(_("You can move only for your own seat."))
    return seat


def _why_no_hand(viewer: ScreenRights) -> object:
    if viewer.seats:
        return _("Tap your name first, to see your cards.")
    if viewer.own_seat is not None:
        return _("Your cards are on another device.")
    return _("You are only watching this game.")


def _played_seat(sitting: LockedTable, viewer: ScreenRights, request: Node) -> int:
    seat = own_seat(viewer, request)
    if sitting.flow.robots[seat]:
        raise Refused(_("The computer is playing for you. Take your seat back first."))
    return seat


def _require_host(viewer: ScreenRights) -> None:
    if not viewer.is_host:
        raise Refused(_("Only the host or an adult can do that."))


def _require_host_or_long_wait(sitting: LockedTable, viewer: ScreenRights) -> None:
    if viewer.is_host:
        return
    waited = sitting.now - sitting.flow.since if viewer.seats else 0
    if sitting.table.is_unhurried and waited < UNHURRIED_PATIENCE_SECONDS:
        raise Refused(_("The host can do that now, and anyone at the table after three days of waiting."))
    if waited < PATIENCE_SECONDS:
        raise Refused(_("The host can do that now, and anyone at the table after two minutes of waiting."))


def _move(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    seat, listed = _played_seat(sitting, viewer, request), request.get("moves").items()
    if len(listed) > MOST_MOVES_AT_ONCE:
        raise Refused(_("Make one move at a time."))
    sitting.require_fresh(_seen(request))
    gesture = sitting.table.play.read_gesture(sitting.state, listed)
    moves.play(sitting, seat, gesture, _seen(request))


def _undo(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    moves.undo(sitting, _played_seat(sitting, viewer, request), _seen(request))


def _restart(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    moves.undo(sitting, _played_seat(sitting, viewer, request), _seen(request), everything=True)


def _pass(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    waiting.pass_out_of_turn(sitting, viewer.seats, _seen(request))


def _wish(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    wish = Wish(own_seat(viewer, request), request.get("wish").choice(sitting.table.play.out_of_turn.wishes))
    waiting.set_wish(sitting, wish, stands=request.get("stands").boolean())


def _ready(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    if viewer.seats:
        waiting.be_ready(sitting, viewer.seats, _seen(request))


def _nudge(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    unhurried.nudge(sitting, viewer.seats)


def _mark_seen(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    unhurried.mark_seen(sitting, viewer.seats_followed, request.get("version").integer(0, sitting.table.version))


def _deal(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    sitting.require_fresh(_seen(request))
    sitting.require_playing()
    _require_host_or_long_wait(sitting, viewer)
    if sitting.state.phase == "deal":
        moves.deal(sitting)


def _react(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    waiting.react(sitting, own_seat(viewer, request), request.get("reaction").choice(waiting.REACTIONS))


def _stand_in(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    seat = _any_seat(viewer, request)
    if seat != sitting.state.turn and seat not in viewer.seats:
        _require_host(viewer)
    if seat not in viewer.seats:
        _require_host_or_long_wait(sitting, viewer)
    seating.hand_to_robot(sitting, seat)


def _take_back(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    seating.take_back(sitting, own_seat(viewer, request))


def _fetch_seat(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    seat = _any_seat(viewer, request)
    if seat in viewer.seats:
        return
    if not viewer.may_fetch(seat):
        raise Refused(_("Only an adult can move someone else's seat to their device."))
    place = viewer.here.place_for(viewer.seating.occupants[seat].player_id)
    seating.move_to_device(sitting, seat, viewer.actor.player.pk, place.device)


def _give_back(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    seat = _any_seat(viewer, request)
    if seat in viewer.returnable and (player_id := viewer.seating.occupants[seat].player_id):
        seating.move_to_device(sitting, seat, player_id)


def _allow_hints(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    _require_host(viewer)
    seating.give_hints(sitting, _any_seat(viewer, request), request.get("allowed").boolean())


def _pace(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    if not viewer.seats:
        _require_host(viewer)
    sitting.store(pace=request.get("pace").integer(min(Pace.values), max(Pace.values)))
    sitting.setup_changed()


def _stop(sitting: LockedTable, viewer: ScreenRights, request: Node) -> None:
    if not viewer.may_stop(bool(sitting.state.scores)):
        if viewer.seating.organised:
            raise Refused(_("Only the organiser can end a tournament's game."))
        raise Refused(_("Only an adult can end this game now."))
    ending.stop(sitting, viewer.actor.player, keep_scores=request.get("keep").boolean())


HANDLERS: dict[str, Callable[[LockedTable, ScreenRights, Node], None]] = {
    "move": _move,
    "undo": _undo,
    "restart": _restart,
    "pass": _pass,
    "wish": _wish,
    "ready": _ready,
    "nudge": _nudge,
    "seen": _mark_seen,
    "deal": _deal,
    "react": _react,
    "stand_in": _stand_in,
    "take_back": _take_back,
    "fetch_seat": _fetch_seat,
    "give_back": _give_back,
    "allow_hints": _allow_hints,
    "pace": _pace,
    "stop": _stop,
}
