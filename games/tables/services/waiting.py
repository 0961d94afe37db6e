"""What players say while they wait: what they wish for, that they pass or are ready, and how they feel."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from config.runtime.refusal import Refused
from games.tables.services import moves, unhurried
from games.tables.services.locking import LockedTable
from games.tables.storage.memory import Event, Wish

REACTIONS = {
    "clap": ("👏", _("Well played!")),
    "laugh": ("😄", _("Ha ha!")),
    "wow": ("😮", _("Wow!")),
    "oops": ("🙈", _("Oh no!")),
    "think": ("🤔", _("Let me think…")),
    "heart": ("❤️", _("Thank you!")),
}


def set_wish(sitting: LockedTable, wish: Wish, *, stands: bool) -> None:
    sitting.require_playing()
    if sitting.table.is_practice:
        raise Refused(_("There are no standing knocks in a practice game."))
    others = tuple(each for each in sitting.flow.wishes if each != wish)
    sitting.remember(wishes=(*others, wish) if stands else others)


def pass_out_of_turn(sitting: LockedTable, seats: Iterable[int], seen_version: int | None = None) -> None:
    sitting.require_fresh(seen_version)
    passing = set(seats) & set(sitting.table.play.out_of_turn.seats(sitting.state))
    sitting.remember(passed=tuple(sorted(passing.union(sitting.flow.passed))))


def be_ready(sitting: LockedTable, seats: Iterable[int], seen_version: int | None = None) -> None:
    sitting.require_fresh(seen_version)
    sitting.require_playing()
    if sitting.state.phase == "deal":
        sitting.remember(ready=tuple(sorted({*sitting.flow.ready, *seats})))
        unhurried.mark_seen(sitting, sitting.flow.ready, sitting.version)
        deal_if_all_ready(sitting)


def deal_if_all_ready(sitting: LockedTable) -> None:
    flow = sitting.flow
    enough = any if sitting.table.is_unhurried else all
    if sitting.state.phase == "deal" and flow.people and enough(seat in flow.ready for seat in flow.people):
        moves.deal(sitting)


def react(sitting: LockedTable, seat: int, reaction: str) -> None:
    """A seat's new reaction replaces its old one, so that reactions cannot crowd the moves out of the log."""
    sitting.log(Event(reaction, seat))
    *older, newest = sitting.flow.events
    kept = [event for event in older if event.seat != seat or event.what not in REACTIONS]
    sitting.remember(events=(*kept, newest))
