"""Frames: what a screen is sent to bring it up to date."""

import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from django.utils import translation
from django.utils.safestring import SafeString

from games.tables.screen import clock
from games.tables.screen.facts import PublicFacts, ScreenFacts
from games.tables.screen.parts import Parts, draw, in_words
from games.tables.screen.screen import Screen
from games.tables.storage.memory import Event
from games.tables.storage.setup import Occupant


class Painter:
    """Remembers what one screen shows."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._public: PublicFacts | None = None
        self._own: Parts = {}

    def changes(self, scene: ScreenFacts, ack: int | None = None) -> dict[str, SafeString]:
        """New content for the elements that need it, by id. The first call gives them all."""
        public, own = scene.public, scene.public.screen.parts(scene)
        html = _public_changes(self._public, public, self.language) | _changes(self._own, own, self.language)
        self._public, self._own = public, own
        html["status"] = _status(scene, ack)
        return html

    def frame(self, scene: ScreenFacts, ack: int | None = None, notice: object = "") -> str:
        html = self.changes(scene, ack)
        if notice:
            with translation.override(self.language):
                html["notice"] = SafeString(escape(str(notice)))
        return "".join([f'<div id="{name}" hx-swap-oob="innerHTML">{inner}</div>' for name, inner in html.items()])


def _changes(shown: Parts, parts: Parts, language: str) -> dict[str, SafeString]:
    return {name: draw(part, language) for name, part in parts.items() if name not in shown or shown[name] != part}


@lru_cache(64)  # the table's other screens are just about to ask the same
def _public_changes(shown: PublicFacts | None, public: PublicFacts, language: str) -> dict[str, SafeString]:
    html = _changes(shown.parts if shown else {}, public.parts, language)
    last_event = shown.flow.events[-1].number if shown and shown.flow.events else 0
    if news := [event for event in public.flow.events if event.number > last_event]:
        html["news"] = log_lines(news, public.screen, public.occupants, language)
    return html


def log_lines(events: Iterable[Event], screen: Screen, occupants: Sequence[Occupant], language: str) -> SafeString:
    lines = ((" ".join(map(str, event)), in_words(screen.sentence(event, occupants), language)) for event in events)
    return SafeString("".join([f'<li data-event="{escape(data)}">{words}</li>' for data, words in lines]))


def _status(scene: ScreenFacts, ack: int | None) -> SafeString:
    """JSON, written out because every frame has it. Its only texts are the server's own names."""
    view, public = scene.view, scene.public
    window = max(0, round(1000 * (public.window_ends - time.time()))) if public.window_ends else 0
    return SafeString(
        f'{{"version":{public.version},"ack":{"null" if ack is None else ack},"stage":"{public.stage}",'
        f'"phase":"{view.phase}","round":{len(view.scores)},"turn":{view.turn},'
        f'"seat":{"null" if view.seat is None else view.seat},"here":{"true" if scene.turn_is_here else "false"},'
        f'"window":{window},"timer":{clock.as_json(scene)}}}'
    )
