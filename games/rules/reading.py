"""Strict reading of JSON. Every complaint names the place in the data."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from games.rules.cards import Card, Cards
from games.rules.errors import Malformed

Json = dict[str, Any]

MAX_NESTING = 32
_REQUIRED: Any = object()


def parse_json(data: bytes | str) -> object:
    """Read JSON that nests at most `MAX_NESTING` deep. A byte-order mark is fine."""
    too_deep = Malformed(f"nested more than {MAX_NESTING} levels deep")
    try:
        value = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except RecursionError:
        raise too_deep from None
    except UnicodeDecodeError:
        raise Malformed("not UTF-8 text") from None
    except ValueError as error:
        raise Malformed(f"not JSON: {error}") from None
    level: list[object] = [value]
    for _ in range(MAX_NESTING + 1):
        level = [item for item in level if isinstance(item, dict | list)]
        if not level:
            return value
        level = [child for item in level for child in _children(item)]
    raise too_deep


def _children(container: Any) -> Iterable[object]:
    children: Iterable[object] = container.values() if isinstance(container, dict) else container
    return children


@dataclass(frozen=True, slots=True)
class Node:
    """A JSON value and where it stands, such as `moves[3].card`."""

    value: object
    place: str

    def wrong(self, expected: str) -> Malformed:
        shown = json.dumps(self.value)
        return Malformed(f"{self.place} must be {expected}, not {shown if len(shown) <= 40 else shown[:40] + '...'}")

    def mapping(self) -> Json:
        if not isinstance(self.value, dict):
            raise self.wrong("an object")
        return self.value

    def get(self, key: str, default: object = _REQUIRED) -> "Node":
        value = self.mapping().get(key, default)
        if value is _REQUIRED:
            raise Malformed(f"{self.place} has no {key}")
        return Node(value, f"{self.place}.{key}")

    def optional(self, key: str) -> "Node | None":
        """The field, unless it is left out or null."""
        return None if self.mapping().get(key) is None else self.get(key)

    def only(self, keys: Collection[str]) -> None:
        for key in self.mapping():
            if key not in keys:
                raise Node(key, f"each key of {self.place}").wrong(f"one of {', '.join(keys)}")

    def items(self, length: int | None = None) -> list["Node"]:
        if not isinstance(self.value, list | tuple):
            raise self.wrong("a list")
        if length is not None and len(self.value) != length:
            raise self.wrong(f"a list of {length}")
        return [Node(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def integer(self, low: int | None = None, high: int | None = None) -> int:
        if type(self.value) is not int:
            raise self.wrong("a whole number")
        if (low is not None and self.value < low) or (high is not None and self.value > high):
            raise self.wrong(f"at least {low}" if high is None else f"from {low} to {high}")
        return self.value

    def boolean(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.wrong("true or false")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.wrong("text")
        return self.value

    def choice(self, choices: Collection[str]) -> str:
        if not isinstance(self.value, str) or self.value not in choices:
            raise self.wrong(f"one of {', '.join(choices)}")
        return self.value

    def card(self, faces: Collection[Card]) -> Card:
        if not isinstance(self.value, str) or self.value not in faces:
            raise self.wrong("a card of this game")
        return self.value

    def cards(self, faces: Collection[Card], *, empty: bool = True) -> Cards:
        cards = tuple(item.card(faces) for item in self.items())
        if not cards and not empty:
            raise self.wrong("at least one card")
        return cards
