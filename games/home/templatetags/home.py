from django import template
from django.utils.html import format_html

from config.ui.templatetags.ui import card, icon
from games import catalog

register = template.Library()


@register.simple_tag
def emblem(kind: str) -> str:
    box = catalog.GAME_TYPES[kind].box
    if box and box.emblem:
        return format_html('<span class="emblem emblem--card" aria-hidden="true">{}</span>', card(box.emblem))
    return format_html('<span class="emblem">{}</span>', icon("cards"))
