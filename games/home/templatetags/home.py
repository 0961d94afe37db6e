from django import template
from django.utils.html import format_html

from config.ui.templatetags.ui import card, icon
from games import catalog

register = template.Library()


@register.simple_tag
def emblem(kind: str) -> str:
    game = catalog.get(kind)
    if game.box and game.box.emblem:
        return format_html('<span class="emblem emblem--card" aria-hidden="true">{}</span>', card(game.box.emblem))
    return format_html('<span class="emblem">{}</span>', icon(game.own.icon if game.own else "cards"))
