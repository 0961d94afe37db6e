"""A part is a template with the values it shows. Equal parts look the same, so each is drawn once."""

import json
from collections.abc import Hashable
from functools import lru_cache
from html import escape
from typing import cast

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from config.runtime import addresses
from config.ui.card_names import card_name
from games.rules.cards import Cards

Part = tuple[str, dict[str, Hashable]]
Parts = dict[str, Part | None]  # by the id of the element that holds it

HAND = "hand"

_to_json = json.JSONEncoder(separators=(",", ":")).encode


def part(template: str, **values: Hashable) -> Part:
    return template, values


def hand(cards: Cards) -> Part:
    return part(HAND, cards=cards)


def draw(drawn: Part | None, language: str) -> SafeString:
    if drawn is None:
        return SafeString()
    template, values = drawn
    if template == HAND:  # no two hands are alike, so it is their cards that are drawn once
        return card_buttons(cast(Cards, values["cards"]), language)
    return _render(template, language, **values)


def card_buttons(codes: Cards, language: str) -> SafeString:
    return mark_safe("".join([_card_button(code, language) for code in codes]))


@lru_cache(4096)
def _render(template: str, language: str, /, **values: Hashable) -> SafeString:
    with translation.override(language), addresses.unprefixed():  # every screen gets the same drawing
        html = render_to_string(f"tables/{template}.html", values)
    return mark_safe(" ".join(html.split()))


@lru_cache(512)
def _card_button(code: str, language: str) -> str:
    with translation.override(language):
        return format_html('<button class="card" data-card="{}" aria-label="{}"></button>', code, card_name(code))


def as_text(data: object) -> SafeString:
    """JSON as an element's text, for the table's script to read."""
    return mark_safe(escape(_to_json(data), quote=False))
