"""The one way to change a running table: lock it, change it, save it, and only then tell its screens."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from config.runtime import live
from config.runtime.refusal import Refused
from games.tables.models import Stage, Table
from games.tables.storage import rows
from games.tables.storage.memory import Event
from games.tables.storage.snapshot import Snapshot, dump_state, keep_parsed, load_memory, load_state
from games.tables.unattended.alarms import set_alarm
from games.tables.unattended.duties import next_duty


class Stale(Exception):
    """The request was made from a table that has since moved on. It changes nothing."""


class LockedTable:
    """A locked table. Services change its `state` and `flow`, and `save` makes that the next version."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.now = time.time()
        self.version = table.version + 1
        self.state: Any = load_state(table.kind, table.state)
        self.flow = load_memory(table.flow)
        self._found_state, self._found_flow = self.state, self.flow
        self._columns: dict[str, Any] = {}

    def store(self, **columns: Any) -> None:
        """Change columns of the table."""
        self._columns |= columns
        for name, value in columns.items():
            setattr(self.table, name, value)

    def remember(self, **fields: Any) -> None:
        """Change fields of the flow."""
        self.flow = self.flow._replace(**fields)

    def log(self, event: Event) -> Event:
        """Returns the event with its number."""
        self.remember(events=self.flow.with_event(event))
        return self.flow.events[-1]

    def require_playing(self) -> None:
        if self.table.stage != Stage.PLAYING:
            raise Refused(_("The game is over."))

    def require_fresh(self, seen_version: int | None) -> None:
        """Only moves out of turn, and other things that move no card, may have happened since the sender looked."""
        if seen_version is not None and not self.table.turn_version <= seen_version <= self.table.version:
            raise Stale

    def setup_changed(self) -> None:
        """Have every screen read the seats and settings again."""
        self.store(setup_version=self.version)

    def save(self) -> None:
        if not self._columns and self.state is self._found_state:
            if self.flow == self._found_flow:
                return
            if self.flow._replace(wishes=self._found_flow.wishes) == self._found_flow:
                self.version = self.table.version  # no screen takes that for news, so the secret shows nowhere
        if self.state is not self._found_state:
            self.store(state=dump_state(self.state))
        duty = next_duty(self.table, self.state, self.flow)
        self.store(version=self.version, flow=self.flow.dump(), deadline=duty.at if duty else None)
        keep_parsed(self.table, self.state, self.flow)
        rows.update_table(self.table.pk, self._columns)
        live.announce(live.table_group(self.table.pk), {"type": "table.changed", "table": [*Snapshot.of(self.table)]})
        if duty:
            transaction.on_commit(partial(set_alarm, self.table.pk, duty.at))


@contextmanager
def lock_table(table_id: int) -> Iterator[LockedTable]:
    with transaction.atomic():
        table = rows.locked_table(table_id)
        if table is None:
            raise Stale
        sitting = LockedTable(table)
        yield sitting
        sitting.save()
