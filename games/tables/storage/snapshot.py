"""A table at one version, as it is stored and as it travels to the server's consumers. It never reaches a browser."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from games import catalog
from games.rules.base import AnyRules
from games.tables.models import Table
from games.tables.storage.memory import TableMemory

RECENT = 512  # a table's screens, and then its next move, share one parse


def dump_state(state: Any) -> str:
    return json.dumps(state, separators=(",", ":"))


@lru_cache(RECENT)
def load_state(kind: str, text: str) -> Any:
    return catalog.table(kind).play.rules.load(json.loads(text))


load_memory = lru_cache(RECENT)(TableMemory.load)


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
