"""A part is a function that draws, with the values it shows. Equal parts look the same, so each is drawn once."""

import json
from collections.abc import Callable, Hashable
from functools import lru_cache
from html import escape
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from config.runtime import addresses
from config.ui.card_names import card_name
from config.ui.templatetags.ui import cards
from games.rules.cards import Cards
from games.tables.screen.words import Phrase

Part = tuple[Callable[..., SafeString], dict[str, Any]]  # the function gets the language, and then the values
Parts = dict[str, Part | None]  # by the id of the element that holds it

_to_json = json.JSONEncoder(separators=(",", ":")).encode


def part(template: str, **values: Hashable) -> Part:
    return _render, {"template": template, **values}


def say(message: str, name: str = "", card: str = "") -> Part:
    return in_words, {"sentence": Phrase(message, name, card)}


def draw(drawn: Part | None, language: str) -> SafeString:
    if drawn is None:
        return SafeString()
    drawing, values = drawn
    return drawing(language, **values)


@lru_cache(4096)
def _render(language: str, template: str, **values: Hashable) -> SafeString:
    with translation.override(language), addresses.unprefixed():  # every screen gets the same drawing
        html = render_to_string(template, values)
    return mark_safe(" ".join(html.split()))


@lru_cache(4096)
def in_words(language: str, sentence: Hashable) -> SafeString:
    with translation.override(language):
        return conditional_escape(str(sentence))


def card_buttons(language: str, codes: Cards) -> SafeString:
    """No two hands are alike, so it is their cards that are drawn once."""
    return mark_safe("".join([_card_button(code, language) for code in codes]))


@lru_cache(512)
def _card_button(code: str, language: str) -> str:
    with translation.override(language):
        return format_html('<button class="card" data-card="{}" aria-label="{}"></button>', code, card_name(code))


def card_pictures(language: str, codes: Cards) -> SafeString:
    with translation.override(language):
        return cards(codes)


def as_text(language: str, data: object) -> SafeString:
    """JSON as an element's text, for the table's script to read."""
    return mark_safe(escape(_to_json(data), quote=False))
