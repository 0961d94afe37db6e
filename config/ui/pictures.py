"""A result as a picture for the family's chat. The server says what is in it, and picture.js draws it."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.text import slugify

from config.ui.templatetags.ui import HasFace


class Line(NamedTuple):
    place: int | None
    name: str
    face: HasFace
    score: str


def picture(request: HttpRequest, *, family: str, title: str, subtitle: str, lines: Sequence[Line]) -> HttpResponse:
    """The dialog that shows it. The `lines` are in order, the best first."""
    content = {
        "family": family,
        "title": title,
        "subtitle": subtitle,
        "file": f"{slugify(f'{title} {subtitle}', allow_unicode=True)}.png",
        "art": {name: static(f"img/{name}.svg") for name in ("knit", "logo", "trophy")},
        "lines": [
            {
                "place": place,
                "name": name,
                "score": score,
                "colour": face.colour,
                "avatar": static(f"img/avatars/{face.avatar}.svg"),
            }
            for place, name, face, score in lines
        ],
    }
    return render(request, "site/picture.html", {"picture": content, "as_json": json.dumps(content)})
