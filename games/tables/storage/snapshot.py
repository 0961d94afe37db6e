"""A table at one version, as it is stored and as it travels to the server's consumers. It never reaches a browser."""

import json
from collections import OrderedDict
from typing import Any, NamedTuple, TypeVar

from games import catalog
from games.rules.base import AnyRules
from games.tables.models import Table
from games.tables.storage.memory import TableMemory, to_json

T = TypeVar("T")

MOST_PARSED = 2048
MEMORY = ""

_parsed: OrderedDict[tuple[str, str], Any] = OrderedDict()  # by the kind of game, or MEMORY, and the JSON


def dump_state(state: Any) -> str:
    return to_json(state)


def load_state(kind: str, text: str) -> Any:
    return _parsed.get((kind, text)) or _keep(kind, text, catalog.table(kind).play.rules.load(json.loads(text)))


def load_memory(text: str) -> TableMemory:
    return _parsed.get((MEMORY, text)) or _keep(MEMORY, text, TableMemory.load(text))


def keep_parsed(table: Table, state: Any, memory: TableMemory) -> None:
    """What has just been written need not be parsed by the table's screens, nor by its next move."""
    _keep(table.kind, table.state, state)
    _keep(MEMORY, table.flow, memory)


def _keep(kind: str, text: str, value: T) -> T:
    _parsed[kind, text] = value
    if len(_parsed) > MOST_PARSED:
        _parsed.popitem(last=False)
    return value


class Snapshot(NamedTuple):
    kind: str
    stage: str
    version: int
    turn_version: int
    setup_version: int
    state_json: str
    flow_json: str

    def __repr__(self) -> str:
        return f"<Snapshot at version {self.version}>"

    @classmethod
    def of(cls, table: Table) -> "Snapshot":
        return cls(
            table.kind,
            str(table.stage),
            table.version,
            table.turn_version,
            table.setup_version,
            table.state,
            table.flow,
        )

    @property
    def rules(self) -> AnyRules:
        return catalog.table(self.kind).play.rules

    @property
    def state(self) -> Any:
        return load_state(self.kind, self.state_json)

    @property
    def flow(self) -> TableMemory:
        return load_memory(self.flow_json)
