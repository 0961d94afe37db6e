"""Frames: what a screen is sent to bring it up to date."""

import time
from collections.abc import Hashable
from functools import lru_cache

from django.utils import translation
from django.utils.html import escape
from django.utils.safestring import SafeString

from games import catalog
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Parts, as_text, draw, in_words
from games.tables.storage.memory import Event


class Painter:
    """Remembers what one screen shows."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._shown: Parts = {}
        self._last_event = 0

    def changes(self, scene: ScreenFacts, ack: int | None = None) -> dict[str, SafeString]:
        """New content for the elements that need it, by id. The first call gives them all."""
        screen = catalog.table(scene.kind).screen
        parts = screen.parts(scene)
        shown, self._shown = self._shown, parts
        html = {
            name: draw(part, self.language) for name, part in parts.items() if name not in shown or shown[name] != part
        }
        if news := [event for event in scene.flow.events if event.number > self._last_event]:
            self._last_event = news[-1].number
            lines = [_line(event, screen.sentence(event, scene.occupants), self.language) for event in news]
            html["news"] = SafeString("".join(lines))
        html["status"] = as_text(_status(scene, ack))
        return html

    def frame(self, scene: ScreenFacts, ack: int | None = None, notice: object = "") -> str:
        html = self.changes(scene, ack)
        if notice:
            with translation.override(self.language):
                html["notice"] = escape(str(notice))  # an escaped lazy text would stay lazy, and leave this language
        return "".join([f'<div id="{name}" hx-swap-oob="innerHTML">{inner}</div>' for name, inner in html.items()])


@lru_cache(256)
def _line(event: Event, sentence: Hashable, language: str) -> str:
    return f'<li data-event="{escape(" ".join(map(str, event)))}">{in_words(sentence, language)}</li>'


def _status(scene: ScreenFacts, ack: int | None) -> dict[str, object]:
    view = scene.view
    window = scene.play.out_of_turn.window_ends(view, scene.flow)
    return {
        "version": scene.version,
        "ack": ack,
        "stage": scene.stage,
        "phase": view.phase,
        "round": len(view.scores),
        "turn": view.turn,
        "seat": view.seat,
        "here": scene.turn_is_here,
        "window": max(0, round(1000 * (window - time.time()))) if window else 0,
    }
