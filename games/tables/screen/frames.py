"""Frames: what a screen is sent to bring it up to date."""

import time
from functools import lru_cache

from django.utils import translation
from django.utils.html import conditional_escape, escape
from django.utils.safestring import SafeString, mark_safe

from games.ledger.kinds import Kind
from games.tables import knocking
from games.tables.screen import athlete, common, kort_og_lang
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Parts, as_text, draw
from games.tables.screen.words import event_sentence
from games.tables.storage.memory import Event

GAME_PARTS = {Kind.ATHLETE.value: athlete.parts, Kind.KORT_OG_LANG.value: kort_og_lang.parts}


class Painter:
    """Remembers what one screen shows."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._shown: Parts = {}
        self._last_event = 0

    def changes(self, scene: ScreenFacts, ack: int | None = None) -> dict[str, SafeString]:
        """New content for the elements that need it, by id. The first call gives them all."""
        parts = GAME_PARTS[scene.kind](scene) | common.parts(scene)
        shown, self._shown = self._shown, parts
        html = {
            name: draw(part, self.language) for name, part in parts.items() if name not in shown or shown[name] != part
        }
        if news := [event for event in scene.flow.events if event.number > self._last_event]:
            self._last_event = news[-1].number
            html["news"] = mark_safe("".join(self._line(scene, event) for event in news))
        html["status"] = as_text(_status(scene, ack))
        return html

    def frame(self, scene: ScreenFacts, ack: int | None = None, notice: object = "") -> str:
        html = self.changes(scene, ack)
        if notice:
            with translation.override(self.language):
                html["notice"] = escape(str(notice))  # an escaped lazy text would stay lazy, and leave this language
        return "".join(f'<div id="{name}" hx-swap-oob="innerHTML">{inner}</div>' for name, inner in html.items())

    def _line(self, scene: ScreenFacts, event: Event) -> str:
        other = scene.occupants[event.target].name if event.what == "allow" else ""
        return _draw_line(event, scene.occupants[event.seat].name, other, self.language)


@lru_cache(256)
def _draw_line(event: Event, name: str, other: str, language: str) -> str:
    sentence = _sentence(event._replace(number=0), name, other, language)
    return f'<li data-event="{escape(" ".join(map(str, event)))}">{sentence}</li>'


@lru_cache(4096)
def _sentence(event: Event, name: str, other: str, language: str) -> str:
    with translation.override(language):
        return conditional_escape(event_sentence(event, name, other))


def _status(scene: ScreenFacts, ack: int | None) -> dict[str, object]:
    view = scene.view
    window = knocking.window_ends(view, scene.flow)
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
