from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from config.runtime import live
from config.runtime.refusal import Refused
from games.tables.chat.models import Call, Message, ReadMark
from games.tables.models import Table

MESSAGES_A_MINUTE = 12
MESSAGES_AT_A_TABLE = 2000


@transaction.atomic
def say(table: Table, writer: Player, text: str) -> Message:
    # One at a time, so that the limits hold and a table's messages are committed in the order of their ids.
    Table.objects.select_for_update().only("pk").filter(pk=table.pk).first()
    now = timezone.now()
    if writer.messages.filter(sent_at__range=(now - timedelta(minutes=1), now)).count() >= MESSAGES_A_MINUTE:
        raise Refused(_("That was a lot of messages. Wait a minute before the next."))
    if table.messages.count() >= MESSAGES_AT_A_TABLE:
        raise Refused(_("This table has no room for more messages."))
    _announce(table)
    return table.messages.create(writer=writer, text=text)


def remove(message: Message) -> None:
    message.delete()
    _announce(message.table)


def forget(writer: Player) -> None:
    """All that the player has said goes."""
    tables = list(Table.objects.filter(messages__writer=writer).distinct().only("family"))
    writer.messages.all().delete()
    for table in tables:
        _announce(table)


@transaction.atomic
def mark_read(table: Table, reader: Player, up_to: int) -> None:
    marks = ReadMark.objects.filter(table=table, reader=reader)
    newest_read = table.messages.filter(pk__lte=up_to).last()
    if newest_read and not marks.filter(up_to__gte=newest_read.pk).exists():
        marks.delete()
        ReadMark.objects.create(table=table, reader=reader, up_to=newest_read.pk)


def pin_call(table: Table, url: str) -> None:
    """An empty address takes the link down."""
    if url:
        Call.objects.update_or_create(table=table, defaults={"url": url})
    else:
        Call.objects.filter(table=table).delete()
    _announce(table)


def keep_call(table: Table, rematch: Table) -> None:
    if call := Call.objects.filter(table=table).first():
        Call.objects.create(table=rematch, url=call.url)


def _announce(table: Table) -> None:
    """Neither event says what was said: each screen fetches what its viewer may read."""
    live.announce(live.table_group(table.pk), {"type": "table.chat"})
    live.family_changed(table.family_id)
