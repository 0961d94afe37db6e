"""A deck that tests can stack, for their own process and their server alike. Only the test settings select it."""

import json

from django.conf import settings

from games.tables.shuffling import at_random


def _queue():
    return settings.DATA_DIR / "shuffles.json"


def stack(orders):
    """Have the next shuffles come out in these orders."""
    _queue().write_text(json.dumps(list(orders)))


def stack_from(record):
    stack(move.shuffle for move in record.moves if move.shuffle)


def stacked(cards):
    orders = json.loads(_queue().read_text()) if _queue().exists() else []
    if not orders or sorted(orders[0]) != sorted(cards):
        return at_random(cards)
    stack(orders[1:])
    return tuple(orders[0])
