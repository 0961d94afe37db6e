"""The loop that notices whose turn it is. It reads what the moves have stored, so a move itself does nothing for it."""

import asyncio
import logging
import time
from contextlib import suppress

from django.db import IntegrityError
from django.db.models import Exists, OuterRef, Q

from config.runtime.database import in_database, in_writer
from games.alerts import queries, services
from games.alerts.models import Alert, Kind
from games.tables.alerting import awaited_seat
from games.tables.models import PRACTICE, Seat, Stage, Table
from games.tables.storage.snapshot import load_memory
from games.tables.unattended.failures import describe

SWEEP_SECONDS = 1
OLDEST_SECONDS = services.REMEMBERED_FOR.total_seconds() / 2  # so that a turn is never told again, once forgotten

Version = tuple[int, int, int]  # a table's id, and the versions of its turn and its seats

logger = logging.getLogger(__name__)


async def watch() -> None:
    seen: set[Version] = set()
    while queries.site_can_alert():
        versions, turns = await in_database(new_turns, seen)
        with suppress(IntegrityError):  # another process told of one of them just then; the rest wait a sweep
            if turns:
                await in_writer(services.tell_all, turns)
            seen = versions
        await asyncio.sleep(SWEEP_SECONDS)


def new_turns(seen: set[Version]) -> tuple[set[Version], list[Alert]]:
    """The running tables where someone wants alerts, and an alert for each that has changed and waits for a person."""
    players = queries.reachable().values("user__players")
    wanting = Seat.objects.filter(Q(player__in=players) | Q(holder__in=players), table=OuterRef("pk"))
    families = queries.reachable().values("user__players__family")
    tables = Table.objects.filter(Exists(wanting), family__in=families, stage=Stage.PLAYING).exclude(PRACTICE)
    versions = set(tables.values_list("pk", "turn_version", "setup_version"))
    turns = []
    for table in Table.objects.filter(pk__in=[pk for pk, *_ in versions - seen]).prefetch_related("seats"):
        try:
            if turn := _turn_at(table):
                turns.append(turn)
        except Exception as error:  # one damaged table must not silence the others
            logger.error("The turn at table %d could not be read: %s", table.pk, describe(error))
    return versions, turns


def _turn_at(table: Table) -> Alert | None:
    number, flow = awaited_seat(table), load_memory(table.flow)
    if number is None or flow.since < time.time() - OLDEST_SECONDS:
        return None
    holders = [seat.place.holder_id for seat in table.seats.all()]
    # With the computer, or with one device passed round, nobody elsewhere is kept waiting.
    if len(set(holders) - {None}) < 2 and not table.is_unhurried:
        return None
    holder, turn = holders[number], flow.turn_began
    if holder is None:
        return None
    return Alert(player_id=holder, kind=Kind.TURN, subject=table.pk, moment=turn, details={"turn": turn})
