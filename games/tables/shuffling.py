from secrets import SystemRandom

from django.conf import settings
from django.utils.module_loading import import_string

from games.rules.cards import Cards


def at_random(cards: Cards) -> Cards:
    """Shuffled from the operating system's randomness."""
    return tuple(SystemRandom().sample(cards, len(cards)))


def shuffle(cards: Cards) -> Cards:
    order: Cards = import_string(settings.SHUFFLE_SOURCE)(cards)
    return order
