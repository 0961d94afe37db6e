"""What only a game over days needs: nudges, reminders, and knowing what each player has been shown."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from config.runtime.refusal import Refused
from games.tables import alerting
from games.tables.models import DAY, HOUR
from games.tables.services.locking import LockedTable
from games.tables.storage.memory import Event, Nudge
from games.tables.unattended.duties import notice_before_stand_in

NUDGES_A_DAY = 3  # from one seat, and to one seat


def nudge(sitting: LockedTable, seats: Collection[int]) -> None:
    """From a device's seats to the seat in turn. It shows on the site, whether or not an alert can reach them."""
    sitting.require_playing()
    flow, turn, now = sitting.flow, sitting.state.turn, sitting.now
    if not seats:
        raise Refused(_("You are only watching this game."))
    if not sitting.table.is_unhurried or sitting.state.phase == "deal" or turn in seats or flow.robots[turn]:
        raise Refused(_("There is nobody to nudge just now."))
    by, todays = min(seats), [each for each in flow.nudges if each.at > now - DAY]
    if (latest := flow.nudge_for(turn)) and latest.at > now - HOUR:
        raise Refused(_("They were nudged less than an hour ago."))
    if max(sum(each.by == by for each in todays), sum(each.to == turn for each in todays)) >= NUDGES_A_DAY:
        raise Refused(_("That is enough nudging for one day."))
    sitting.remember(nudges=(*todays, Nudge(by, turn, now)))
    sitting.log(Event("nudge", by, target=turn))
    alerting.nudge(sitting.table, turn, by)


def remind(sitting: LockedTable) -> None:
    """A reminder that comes late, as when the server was off, puts off the stand-in by as much."""
    table, turn = sitting.table, sitting.state.turn
    since = max(sitting.flow.since, sitting.now + notice_before_stand_in(table) - table.turn_timer)
    sitting.remember(since=since, reminded=since)
    sitting.log(Event("reminder", turn))
    alerting.remind(table, turn, since + table.turn_timer)


def mark_seen(sitting: LockedTable, seats: Collection[int], version: int) -> None:
    if sitting.table.is_unhurried:
        sitting.table.seats.filter(number__in=seats, seen_version__lt=version).update(seen_version=version)
