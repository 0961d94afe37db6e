"""Our channel layer beside Channels' own, and our SQL beside the ORM, in processor time: python -m benchmarks.stock"""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import django
from channels.layers import BaseChannelLayer, InMemoryChannelLayer
from django.core.management import call_command
from django.db import transaction

from benchmarks.live.table import SEATS
from config.runtime.channel_layer import MemoryLayer

TURNS, REPEATS = 9, 200


def compare(name: str, ours: Callable[[], float], stock: Callable[[], float]) -> None:
    """They take turns, so that whatever else the machine does falls on both."""
    pairs = [(ours(), stock()) for _ in range(TURNS)]
    times = (f"{median(seconds) * 1e6:>7.0f} µs" for seconds in zip(*pairs, strict=True))
    print(f"{name:28}", *times, f"{median(theirs / mine for mine, theirs in pairs):>7.1f}×", flush=True)


async def broadcast(make_layer: Callable[[], BaseChannelLayer], tables: int) -> float:
    """Seconds to bring one snapshot to a table's screens, while every screen of every table listens."""
    layer, heard = make_layer(), asyncio.Queue[object]()
    event = {"type": "table.changed", "table": [1, 2, "kind", "playing", "x" * 1500, "x" * 200]}

    async def screen(table: int) -> None:
        channel = await layer.new_channel()
        for group in (f"table-{table}", f"user-{id(channel)}"):
            await layer.group_add(group, channel)
        while True:
            heard.put_nowait(await layer.receive(channel))

    screens = [asyncio.create_task(screen(table)) for table in range(tables) for _ in range(SEATS)]
    await asyncio.sleep(0)
    started = process_time()
    for move in range(REPEATS):
        await layer.group_send(f"table-{move % tables}", event)
        for _ in screens[:SEATS]:
            await heard.get()
    return (process_time() - started) / REPEATS


def compare_layers(tables: int) -> None:
    def seconds(make_layer: Callable[[], BaseChannelLayer]) -> float:
        return asyncio.run(broadcast(make_layer, tables))

    compare(f"A broadcast, {tables} open", partial(seconds, MemoryLayer), partial(seconds, InMemoryChannelLayer))


def seconds_of(action: Callable[[], object]) -> float:
    with transaction.atomic():  # the commit costs the same either way
        started = process_time()
        for _ in range(REPEATS):
            action()
        return (process_time() - started) / REPEATS


def compare_statements() -> None:
    from accounts.models import Family
    from accounts.services.players import add_player
    from games.rules.moves import Deal
    from games.tables.models import StoredMove, Table
    from games.tables.services.opening import open_started_table
    from games.tables.storage import rows

    call_command("migrate", verbosity=0)
    family = Family.objects.create(name="Berg")
    players = [add_player(family, f"Player {seat}") for seat in range(SEATS)]
    table = Table.objects.get(pk=open_started_table(family, "kort-og-lang", players, options={}).pk)
    move, columns = Deal(), {name: getattr(table, name) for name in ("state", "flow", "version", "deadline")}

    def move_in_sql() -> None:
        rows.locked_table(table.pk)
        rows.add_moves(table.pk, table.version, [move])
        rows.update_table(table.pk, columns)

    def move_in_orm() -> None:
        Table.objects.select_for_update().get(pk=table.pk)
        StoredMove.objects.create(table_id=table.pk, version=table.version, data=move.to_json())
        Table.objects.filter(pk=table.pk).update(**columns)

    def ping_in_orm() -> None:
        list(Table.objects.filter(pk=table.pk).exclude(version=table.version))

    ping_in_sql = partial(rows.changed_table, table.pk, table.version)
    compare("A move's three statements", partial(seconds_of, move_in_sql), partial(seconds_of, move_in_orm))
    compare("A ping's statement", partial(seconds_of, ping_in_sql), partial(seconds_of, ping_in_orm))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for setting in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(setting, None)  # never the real ones
        os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "KORTKVELD_DATA": folder}
        django.setup()
        print(f"{'':28} {'Ours':>10} {'Stock':>10} {'Ratio':>8}")
        compare_layers(1)
        compare_layers(250)
        compare_statements()
