"""The tables that a player can go to."""

import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from django.db.models import Count, F, Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Player
from games.tables.chat.queries import unread_counts
from games.tables.models import HOUR, PRACTICE, Level, Seat, Stage, Table
from games.tables.storage.setup import Occupant, occupants_of
from games.tables.storage.snapshot import Snapshot
from games.tables.unattended.duties import stand_in_at


@dataclass(frozen=True)
class TableSummary:
    table: Table
    occupants: tuple[Occupant, ...]
    is_mine: bool  # the player has a seat, or holds someone's
    is_my_turn: bool = False
    in_turn: Occupant | None = None  # None in a lobby and between rounds
    rounds_played: int = 0
    unread: int = 0  # messages
    # At an unhurried table:
    waiting_since: datetime | None = None  # once it is worth a mention
    stand_in_at: datetime | None = None
    nudged_by: Occupant | None = None  # who is waiting for the player
    is_stood_in: bool = False  # the computer is playing for the player

    @property
    def is_lobby(self) -> bool:
        return self.table.stage == Stage.LOBBY


def tables_for(player: Player) -> list[TableSummary]:
    """Lobbies and running games: first those that wait for the player, then their own, the newest first."""
    tables = (
        Table.visible_to(player)
        .filter(Q(is_lesson=False) | Q(host=player), is_puzzle=False, stage__in=[Stage.LOBBY, Stage.PLAYING])
        .select_related("game")
        .prefetch_related("seats__player")
        .order_by("-pk")
    )
    summaries = [_summary(table, player) for table in tables]
    unread = unread_counts(player, [each.table for each in summaries if each.is_mine])
    summaries = [replace(each, unread=unread.get(each.table.pk, 0)) for each in summaries]
    return sorted(summaries, key=lambda summary: (not summary.is_my_turn, not summary.is_mine))


def _summary(table: Table, player: Player) -> TableSummary:
    occupants = occupants_of(seat for seat in table.seats.all() if table.stage != Stage.LOBBY or not seat.is_deserted)
    mine = {each.number for each in occupants if player.pk in (each.player_id, each.device_id)}
    if table.stage == Stage.LOBBY:
        return TableSummary(table, occupants, bool(mine))
    snapshot = Snapshot.of(table)
    state, flow = snapshot.state, snapshot.flow
    in_turn = None if state.phase == "deal" else occupants[state.turn]
    awaited = set(flow.people) & ({state.turn} if in_turn else set(flow.people) - set(flow.ready))
    summary = TableSummary(table, occupants, bool(mine), bool(awaited & mine), in_turn, len(state.scores))
    if not table.is_unhurried:
        return summary
    is_my_turn = summary.is_my_turn and in_turn is not None  # the deal waits for nobody
    nudge, ends = (flow.nudge_for(state.turn), stand_in_at(table, flow)) if is_my_turn else (None, None)
    return replace(
        summary,
        is_my_turn=is_my_turn,
        waiting_since=datetime.fromtimestamp(flow.since, UTC) if flow.since < time.time() - HOUR else None,
        stand_in_at=datetime.fromtimestamp(ends, UTC) if ends else None,
        nudged_by=occupants[nudge.by] if nudge else None,
        is_stood_in=any(flow.robots[seat] for seat in mine),
    )


def ended_unseen(player: Player) -> list[Table]:
    """The player's unhurried games that ended while they were away."""
    seats = player.seats.filter(
        table__is_unhurried=True,
        table__stage__in=[Stage.FINISHED, Stage.ABANDONED],
        seen_version__lt=F("table__turn_version"),
    )
    return [seat.table for seat in seats.select_related("table").order_by("-table")]


def usual_level(player: Player, kind: str) -> str:
    """The computer's in the player's latest game against it alone."""
    hosted = Table.objects.filter(~PRACTICE, host=player, kind=kind).exclude(stage=Stage.LOBBY)
    alone = hosted.annotate(people=Count("seats__player")).filter(people=1).order_by("-pk")
    robots = Seat.objects.filter(table__in=alone.values("pk")[:1], player=None)
    return robots.values_list("bot_level", flat=True).first() or Level.EASY.value


def _token(table: Table) -> str:
    """A join link is derived from the secret key, so nothing is stored. It dies when the game begins."""
    return salted_hmac("join-table", f"{table.pk} {table.opened_at.timestamp()}", algorithm="sha256").hexdigest()[:24]


def join_path(table: Table) -> str:
    return reverse("tables:join", args=[table.pk, _token(table)])


def invited_to(table_id: int, token: str) -> Table | None:
    table = Table.objects.filter(pk=table_id, family__is_hidden=False).select_related("family", "host").first()
    return table if table and constant_time_compare(token, _token(table)) else None
