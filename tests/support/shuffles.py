"""A deck that tests can stack, for their own process and their server alike. Only the test settings select it.

Shuffles that were not stacked are seeded, so a test gets the same cards every time it runs.
"""

import json
import random
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks


@contextmanager
def _deck():
    with (settings.DATA_DIR / "shuffles.json").open("a+") as file:
        locks.lock(file, locks.LOCK_EX)
        file.seek(0)
        deck = {"orders": [], "seed": 0} | json.loads(file.read() or "{}")
        yield deck
        file.truncate(0)
        file.write(json.dumps(deck))


def stack(orders):
    """Have the next shuffles come out in these orders, and start the seeded ones afresh."""
    with _deck() as deck:
        deck.update(orders=list(orders), seed=0)


def stack_from(record):
    stack(move.shuffle for move in record.moves if move.shuffle)


def stacked(cards):
    with _deck() as deck:
        if deck["orders"] and sorted(deck["orders"][0]) == sorted(cards):
            return tuple(deck["orders"].pop(0))
        deck["seed"] += 1
        return tuple(random.Random(deck["seed"]).sample(cards, len(cards)))
