"""A part is a template with the values it shows. Equal parts look the same, so each is drawn once."""

import json
from collections.abc import Hashable
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

Part = tuple[str, tuple[tuple[str, Hashable], ...]]
Parts = dict[str, Part | None]  # by the id of the element that holds it


def part(template: str, **values: Hashable) -> Part:
    return template, tuple(values.items())


@lru_cache(4096)
def draw(drawn: Part | None, language: str) -> SafeString:
    if drawn is None:
        return SafeString()
    template, values = drawn
    with translation.override(language):
        html = render_to_string(f"tables/{template}.html", dict(values))
    return mark_safe(" ".join(html.split()))


def as_text(data: object) -> SafeString:
    """JSON as an element's text, for the table's script to read."""
    return mark_safe(escape(json.dumps(data, separators=(",", ":")), quote=False))
