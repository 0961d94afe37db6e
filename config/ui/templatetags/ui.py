"""The design system's pictures: icons, avatars, cards and QR codes."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

import segno
from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from config.ui.card_names import card_name

register = template.Library()
register.filter(card_name)


class HasFace(Protocol):
    @property
    def avatar(self) -> str: ...

    @property
    def colour(self) -> str: ...


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative icon from the sprite; the words beside it carry the meaning."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name)


@register.simple_tag
def avatar(player: HasFace | None, size: str = "") -> SafeString:
    """A player's face: "small", "large", "huge" or as --avatar-size says. Nobody gets a blank disc."""
    classes = f"avatar avatar--{size}" if size else "avatar"
    animal, colour = (player.avatar, player.colour) if player else ("", "")
    return format_html('<span class="{}" data-avatar="{}" data-colour="{}"></span>', classes, animal, colour)


@register.simple_tag
def card(code: str, stands_for: str = "", *, lit: bool = False) -> SafeString:
    """A card to look at. A wild one can say which card it stands for."""
    return _card(code, stands_for, lit, get_language())


@lru_cache(1024)  # a table draws dozens at the end of a round
def _card(code: str, stands_for: str, lit: bool, language: str) -> SafeString:
    label = card_name(code)
    if stands_for:
        label = gettext("%(wild)s as %(card)s") % {"wild": label, "card": card_name(stands_for)}
    return format_html(
        '<span class="{}" data-card="{}"{} role="img" aria-label="{}"></span>',
        "card is-lit" if lit else "card",
        code,
        format_html(' data-stands-for="{}"', stands_for) if stands_for else "",
        label,
    )


@register.simple_tag
def cards(codes: str | Iterable[str]) -> SafeString:
    """Several cards, from a list or from a string such as "7S 8S 9S"."""
    return mark_safe("".join(map(card, codes.split() if isinstance(codes, str) else codes)))


@register.simple_tag
def qr(url: str) -> SafeString:
    """A QR code, dark on white in both themes so that every camera reads it."""
    drawing = segno.make_qr(url, error="m").svg_inline(omitsize=True, svgclass="qr-code", lineclass=None, light="#fff")
    return format_html('<span role="img" aria-label="{}">{}</span>', gettext("QR code"), mark_safe(drawing))


@register.simple_tag(takes_context=True)
def preferences_url(context: template.Context) -> str:
    """The link to the preferences, which lead back to this page once they are saved."""
    url, request = reverse("preferences"), context.get("request")
    if request is None or request.method != "GET" or request.path == url:
        return url
    return reverse("preferences", query={"next": request.get_full_path()})
