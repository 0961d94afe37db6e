from collections.abc import Iterable, Sequence
from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from config.card_names import card_name
from games.ledger.kinds import contract_name
from games.tables.models import Pace
from games.tables.screen.words import REACTIONS

register = template.Library()
register.filter(contract_name)


@register.simple_tag
def hand_cards(codes: Iterable[str]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_card_button(code, language) for code in codes))


@register.simple_tag(takes_context=True)
def held(context: template.Context, name: str, number: object) -> SafeString:
    """The page's part for a numbered element, such as `seat-2`."""
    html: SafeString = context["parts"][f"{name}-{number}"]
    return html


@register.simple_tag
def paces() -> list[tuple[int, str]]:
    return [(pace.value, pace.label) for pace in Pace]


@register.simple_tag
def reactions() -> list[tuple[str, str, str]]:
    return [(key, emoji, str(words)) for key, (emoji, words) in REACTIONS.items()]


@register.filter
def item(items: Sequence[object], index: int) -> object:
    return items[index] if index < len(items) else ""


@lru_cache(512)
def _card_button(code: str, language: str) -> str:
    return format_html('<button class="card" data-card="{}" aria-label="{}"></button>', code, card_name(code))
