from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString, mark_safe

from config.ui.templatetags.ui import card
from games.tables.replays.frames import Shown

register = template.Library()


@register.simple_tag
def shown(cards: Iterable[Shown]) -> SafeString:
    return mark_safe("".join(card(each.card, each.stands_for, lit=each.is_lit) for each in cards))
