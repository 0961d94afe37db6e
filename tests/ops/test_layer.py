import asyncio

import pytest
from channels.exceptions import ChannelFull

from config.runtime.channel_layer import MAX_BACKLOG, MemoryLayer


async def test_a_group_hears_its_own_messages_in_order():
    layer = MemoryLayer()
    stays, leaves, elsewhere = [await layer.new_channel() for _ in range(3)]
    for group, channel in [("table", stays), ("table", leaves), ("other", elsewhere)]:
        await layer.group_add(group, channel)
    await layer.group_send("table", {"n": 1})
    await layer.group_discard("table", leaves)
    await layer.group_send("table", {"n": 2})
    for channel in (leaves, elsewhere):
        await layer.send(channel, {"n": 3})

    assert [(await layer.receive(channel))["n"] for channel in (stays, stays, leaves, leaves)] == [1, 2, 1, 3]
    assert await layer.receive(elsewhere) == {"n": 3}


async def test_a_consumer_that_crashes_leaves_nothing_behind():
    layer = MemoryLayer()

    async def consumer():
        await layer.group_add("table", await layer.new_channel())
        await layer.group_send("table", {})
        raise RuntimeError

    await asyncio.gather(consumer(), return_exceptions=True)
    await layer.group_send("table", {})

    assert layer.queues == layer.members == layer.memberships == {}


async def test_a_receiver_that_falls_behind_is_told_and_the_others_miss_nothing():
    layer = MemoryLayer()
    slow, quick = await layer.new_channel(), await layer.new_channel()
    for channel in (slow, quick):
        await layer.group_add("table", channel)

    for number in range(MAX_BACKLOG + 5):
        await layer.group_send("table", {"n": number})
        assert await layer.receive(quick) == {"n": number}

    with pytest.raises(ChannelFull):
        await layer.receive(slow)
