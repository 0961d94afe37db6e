from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext

from accounts.models import Player
from games import catalog
from games.rules.cards import Cards
from games.tables.models import DAY, Level
from games.tables.queries import usual_level
from games.tables.screen.parts import card_buttons
from games.tables.services.waiting import REACTIONS

register = template.Library()


@register.simple_tag
def hand_cards(codes: Cards) -> SafeString:
    return card_buttons(codes, get_language())


@register.simple_tag(takes_context=True)
def held(context: template.Context, name: str, number: object) -> SafeString:
    """The page's part for a numbered element, such as `seat-2`."""
    html: SafeString = context["parts"][f"{name}-{number}"]
    return html


@register.simple_tag
def reactions() -> list[tuple[str, str, str]]:
    return [(key, emoji, str(words)) for key, (emoji, words) in REACTIONS.items()]


@register.inclusion_tag("tables/level.html")
def level_choice(player: Player, kind: str) -> dict[str, object]:
    return {"levels": Level.choices, "usual": usual_level(player, kind)}


@register.filter
def duration(seconds: int) -> str:
    """In the largest unit that goes evenly into it."""
    if seconds % DAY == 0:
        return ngettext("%(count)d day", "%(count)d days", seconds // DAY) % {"count": seconds // DAY}
    if seconds % 60 == 0:
        return ngettext("%(count)d minute", "%(count)d minutes", seconds // 60) % {"count": seconds // 60}
    return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}


@register.filter
def has_rules_page(kind: str) -> bool:
    return catalog.get(kind).box is not None
