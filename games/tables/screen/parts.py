"""A part is a function that draws, with the values it shows. Equal parts look the same, so each is drawn once."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils import translation
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from config.runtime import addresses
from config.ui.card_names import card_name
from config.ui.templatetags import ui
from games.rules.cards import Cards
from games.tables.storage.memory import to_json

Part = tuple[Callable[..., SafeString], dict[str, Any]]  # the function gets the values and `language`
Parts = dict[str, Part | None]  # by the id of the element that holds it


class Phrase(NamedTuple):
    """A sentence that gets its language only when it is drawn."""

    message: str
    name: str = ""
    card: str = ""
    other_card: str = ""
    other: object = ""

    def __str__(self) -> str:
        card, other_card = (code and card_name(code) for code in (self.card, self.other_card))
        return translation.gettext(self.message) % (self._asdict() | {"card": card, "other_card": other_card})


def part(template: str, **values: Hashable) -> Part:
    values["template"] = template
    return in_template, values


def say(message: str, name: str = "", card: str = "") -> Part:
    return in_words, {"sentence": Phrase(message, name, card)}


def hand(cards: Cards) -> Part:
    return card_buttons, {"codes": cards}  # no two hands are alike, so it is their cards that are drawn once


def thickness(cards: int, layer: int) -> int:
    """How thick to draw a stock, from 0 for a lone card to 3."""
    return min(3, (cards - 2) // layer + 1) if cards else 0


def draw(drawn: Part | None, language: str) -> SafeString:
    if drawn is None:
        return SafeString()
    drawing, values = drawn
    return drawing(**values, language=language)


@lru_cache(4096)
def in_template(template: str, language: str, blocks: str = "", **values: Hashable) -> SafeString:
    with translation.override(language), addresses.unprefixed():  # every screen gets the same drawing
        context = Context(values | {"common": template}, use_l10n=False)  # whole numbers look the same everywhere
        html = Engine.get_default().get_template(blocks or template).render(context)
    return SafeString(" ".join(html.split()))


@lru_cache(4096)
def in_words(sentence: Hashable, language: str) -> SafeString:
    with translation.override(language):
        return conditional_escape(str(sentence))


def card_buttons(codes: Cards, language: str) -> SafeString:
    return SafeString("".join([_card_button(code, language) for code in codes]))


@lru_cache(512)
def _card_button(code: str, language: str) -> str:
    with translation.override(language):
        return format_html('<button class="card" data-card="{}" aria-label="{}"></button>', code, card_name(code))


def card_pictures(codes: Cards, language: str) -> SafeString:
    with translation.override(language):
        return ui.cards(codes)


def as_text(data: object, language: str = "") -> SafeString:
    """JSON as an element's text, for the table's script to read."""
    return SafeString(escape(to_json(data), quote=False))
