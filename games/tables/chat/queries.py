from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.actor import Actor
from accounts.models import Player
from games.tables.chat.models import Call, Message, ReadMark
from games.tables.models import Table

SHOWN_AT_THE_TABLE = 40


@dataclass(frozen=True)
class Line:
    message: Message
    is_own: bool
    may_remove: bool


@dataclass(frozen=True)
class Conversation:
    table: Table
    lines: list[Line]
    is_whole: bool  # or only the latest were asked for
    has_earlier: bool
    unread: int
    call: Call | None
    may_pin: bool


def conversation(actor: Actor, table: Table, *, whole: bool = False) -> Conversation:
    newest_first = table.messages.select_related("writer").reverse()
    found = list(newest_first if whole else newest_first[: SHOWN_AT_THE_TABLE + 1])
    shown = found if whole else found[:SHOWN_AT_THE_TABLE]
    return Conversation(
        table,
        lines=[Line(each, each.writer_id == actor.player.pk, may_remove(actor, each)) for each in reversed(shown)],
        is_whole=whole,
        has_earlier=len(found) > len(shown),
        unread=unread(actor.player, [table]).count() if found else 0,
        call=Call.objects.filter(table=table).first(),
        may_pin=table.is_hosted_by(actor),
    )


def may_talk(player: Player, table: Table) -> bool:
    """Of those who see the table. A tournament's guest may watch its other tables, but does not listen in."""
    return not table.is_practice and (not player.is_guest or table.seats.filter(player=player).exists())


def may_remove(actor: Actor, message: Message) -> bool:
    return actor.is_adult or message.writer_id == actor.player.pk


def unread(reader: Player, tables: Iterable[Table]) -> QuerySet[Message]:
    marks = ReadMark.objects.filter(reader=reader, table=OuterRef("table")).order_by("-up_to")
    read_up_to = Coalesce(Subquery(marks.values("up_to")[:1]), 0)
    return Message.objects.filter(table__in=tables, pk__gt=read_up_to).exclude(writer=reader)


def unread_counts(reader: Player, tables: Iterable[Table]) -> dict[int, int]:
    return dict(unread(reader, tables).order_by().values_list("table").annotate(Count("pk")))
