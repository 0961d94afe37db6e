"""The log's account of a gesture, from what lay face up before it."""

from collections.abc import Sequence
from typing import Any

from games.rules.athlete.moves import End, Play, Shift
from games.rules.kort_og_lang.moves import Allow, Discard, LayOff, Swap, Take
from games.rules.moves import Move, SeatMove
from games.tables.storage.memory import Event


def events_of(steps: Sequence[tuple[Any, Move]]) -> list[Event]:
    """`steps` are moves, each with the state it was made in. Shifts that carry one pile along make one line."""
    events: list[Event] = []
    for state, move in steps:
        event = _event(state, move)
        if events and isinstance(move, Shift) and _route(events[-1]) == _route(event):
            events[-1] = events[-1]._replace(amount=events[-1].amount + 1)
        else:
            events.append(event)
    return events


def _route(event: Event) -> tuple[str, int, int]:
    return event.what, event.source, event.target


def _event(state: Any, move: Move) -> Event:
    match move:
        case Discard():
            return Event(move.name, move.seat, move.card)
        case Take():
            return Event(move.name, move.seat, state.discards[-1])
        case Allow():
            return Event(move.name, move.seat, state.discards[-1], target=move.to, amount=state.options.knock_penalty)
        case LayOff() | Swap():
            return Event(move.name, move.seat, move.card, target=move.meld)
        case Play():
            return Event(move.name if state.piles[move.pile] else "fill", move.seat, move.card, target=move.pile)
        case Shift():
            return Event(move.name, move.seat, state.piles[move.source][-1], move.source, move.target, amount=1)
        case End():
            return Event(move.name if state.hands[move.seat] else "medal", move.seat)
        case SeatMove():
            return Event(move.name, move.seat)
    return Event(move.name)
