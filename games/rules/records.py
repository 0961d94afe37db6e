"""The game record: a whole game as one JSON object."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.rules.base import AnyRules
from games.rules.errors import IllegalMove, Malformed, Reason
from games.rules.moves import Move
from games.rules.reading import Json, Node, parse_json
from games.rules.registry import GAMES

FORMAT = "kortkveld/1"
MAX_BYTES = 4 * 1024 * 1024


class IllegalRecord(Exception):
    """A well-formed record whose move number `index` breaks the rules."""

    def __init__(self, index: int, reason: Reason) -> None:
        super().__init__(index, reason)
        self.index = index
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Record:
    rules: AnyRules
    players: tuple[str, ...]
    options: Json
    moves: tuple[Move, ...]
    start: Json | None = None

    def first_state(self) -> Any:
        start = None if self.start is None else Node(self.start, "start")
        return self.rules.begin(len(self.players), self.options, start)

    def states(self) -> Iterator[Any]:
        """The state before the first move, then after each. Raises `IllegalRecord`."""
        state = self.first_state()
        yield state
        for index, move in enumerate(self.moves):
            try:
                state = self.rules.apply(state, move)
            except IllegalMove as illegal:
                raise IllegalRecord(index, illegal.reason) from None
            yield state

    def replay(self) -> Any:
        """The state after the last move. Raises `IllegalRecord`."""
        for state in self.states():
            last = state
        return last

    def to_json(self) -> Json:
        start = {} if self.start is None else {"start": self.start}
        return {
            "format": FORMAT,
            "game": self.rules.id,
            "players": list(self.players),
            "options": self.options,
            **start,
            "moves": [move.to_json() for move in self.moves],
        }


def parse_record_json(data: bytes) -> object:
    """The JSON of a record file, within the limits of size and nesting. Raises `Malformed`."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"larger than {MAX_BYTES // 1024 // 1024} MiB")
    return parse_json(data)


def read_record(data: object) -> Record:
    """Check the form of a record, though not yet its moves' legality. Raises `Malformed`."""
    node = Node(data, "record")
    node.get("format").choice([FORMAT])
    rules = GAMES[node.get("game").choice(GAMES)]
    players = tuple(name.text() for name in node.get("players").items())
    if len(players) not in rules.players:
        raise Malformed(f"{rules.id} takes {rules.players[0]} to {rules.players[-1]} players, not {len(players)}")
    options, start = node.optional("options"), node.optional("start")
    record = Record(
        rules=rules,
        players=players,
        options=options.mapping() if options else {},
        moves=tuple(rules.read_move(move) for move in node.get("moves").items()),
        start=start.mapping() if start else None,
    )
    record.first_state()
    return record
