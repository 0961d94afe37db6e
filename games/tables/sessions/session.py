"""One screen's stay at a table, the same over a socket and by POST: requests come in, and frames go out."""

import asyncio
import logging
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.actor import Actor
from config.runtime.database import in_database, in_writer, trouble_message
from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.rules.errors import IllegalMove, Malformed
from games.rules.reading import Node, parse_json
from games.tables.devices import Here
from games.tables.models import Seat, Table
from games.tables.screen.coaching import HINT_STAGES, Advice, advice_from, followed
from games.tables.screen.facts import ScreenFacts, public_facts
from games.tables.screen.frames import Painter
from games.tables.services import devices
from games.tables.services.locking import Stale
from games.tables.sessions import requests
from games.tables.sessions.rights import ScreenRights
from games.tables.storage import rows
from games.tables.storage.setup import setup_of
from games.tables.storage.snapshot import Snapshot
from games.tables.unattended.thinking import think

CLAIM_SECONDS = 0.2

logger = logging.getLogger(__name__)


class Reading(NamedTuple):
    """What a screen needs from the database."""

    snapshot: Snapshot
    viewer: ScreenRights
    unclaimed: list[Seat]  # the viewer has these already, so that opening a screen needs no write


def _reading(table: Table, actor: Actor, here: Here, *, is_tv: bool) -> Reading:
    seats = list(table.seats.select_related("player"))
    unclaimed = [] if is_tv else devices.unclaimed(seats, here)
    shown = [copy(seat) for seat in seats]
    for seat in shown:
        if seat in unclaimed:
            seat.device = here.sign_in
    return Reading(Snapshot.of(table), ScreenRights(actor, setup_of(table, shown), here, is_tv), unclaimed)


def is_ping(text: str) -> bool:
    try:
        return Node(parse_json(text), "request").get("do").text() == "ping"
    except Malformed:
        return False


class ScreenSession:
    def __init__(self, table: Table, actor: Actor, here: Here, language: str, *, is_tv: bool = False) -> None:
        self.table_id = table.pk
        self.snapshot, self.viewer, self.unclaimed = _reading(table, actor, here, is_tv=is_tv)
        self.painter = Painter(language)
        self.present: frozenset[int] | None = None  # the seats whose devices are connected; only a socket knows
        self.chosen_seat: int | None = None  # on a shared device, whose cards are on show
        self.advice: Advice | None = None

    def resumed(self, request: Node) -> None:
        """Carry on from what a screen says that it shows, so that a shared device stays as it was."""
        seat, turn = request.optional("showing"), request.optional("turn")
        if seat and turn and seat.integer() in self.viewer.seats:
            self.chosen_seat = seat.integer()
            self._cover_hand_if_turn_passed(turn.integer())

    def scene(self) -> ScreenFacts:
        """All that this screen may know. The state itself goes no further."""
        snapshot, seats = self.snapshot, self.viewer.seats
        seat = seats[0] if len(seats) == 1 else self.chosen_seat if self.chosen_seat in seats else None
        present = None if self.viewer.seating.is_unhurried else self.present  # there, to be away is no fault
        public = public_facts(snapshot, self.viewer.seating.occupants, present)
        view = public.play.rules.view(snapshot.state, seat)
        return ScreenFacts(self.table_id, public, view, self.viewer, self.advice, snapshot.flow.wishes_of(seat))

    def frame(self, ack: int | None = None, notice: object = "") -> str:
        return self.painter.frame(self.scene(), ack, notice)

    async def learn(self, snapshot: Snapshot) -> bool:
        """Take in a snapshot, and say whether it was news. Each is whole, so one that went missing does no harm."""
        if snapshot.version <= self.snapshot.version:
            return False
        if snapshot.setup_version == self.viewer.seating.version:
            self._move_on(snapshot)
        else:
            await self.catch_up()
        return True

    async def catch_up(self) -> None:
        await self._read()
        if self.unclaimed:
            with suppress(TimeoutError):  # the next ping tries again
                await asyncio.wait_for(in_writer(devices.take_seats, self.unclaimed, self.viewer.here), CLAIM_SECONDS)
                await self._read()

    async def _read(self) -> None:
        known = self.snapshot
        reading = await in_database(self._news, known.version, self.viewer, bool(self.unclaimed))
        # A broadcast may have brought something newer meanwhile.
        if reading and (self.snapshot is known or reading.snapshot.version >= self.snapshot.version):
            self.viewer, self.unclaimed = reading.viewer, reading.unclaimed
            self._move_on(reading.snapshot)

    def _news(self, known_version: int, viewer: ScreenRights, has_unclaimed: bool) -> Reading | None:
        table = rows.changed_table(self.table_id, -1 if has_unclaimed else known_version)
        if table is None:
            return None
        if has_unclaimed or table.setup_version != viewer.seating.version:
            return _reading(table, viewer.actor, viewer.here, is_tv=viewer.is_tv)
        return Reading(Snapshot.of(table), viewer, [])

    async def answer(self, text: str | bytes) -> str:
        """The frame that answers a request. Every request gets one."""
        with translation.override(self.painter.language):
            return await self._answer(text)

    async def _answer(self, text: str | bytes) -> str:
        ack: int | None = None
        try:
            request = Node(parse_json(text), "request")
            ack = request.get("id", 0).integer(0, 2**53)
            try:
                await self._perform(request)
            except Stale:
                await self.catch_up()
        except IllegalMove as illegal:
            return self.frame(ack, _(illegal.reason.value))
        except Refused as refused:
            return self.frame(ack, refused.args[0])
        except Malformed:
            return self.frame(ack, _("The server did not understand that. Try reloading the page."))
        except (OperationalError, InterfaceError) as error:
            logger.error("Table %d could not be saved: %s", self.table_id, error)
            return self.frame(ack, trouble_message(error))
        return self.frame(ack)

    async def _perform(self, request: Node) -> None:
        match request.get("do").text():
            case "ping":
                self.resumed(request)
                await self.catch_up()
            case "look":
                self.chosen_seat = requests.own_seat(self.viewer, request) if request.optional("seat") else None
                self.advice = None
            case "hint":
                await self._give_hint(request.get("stage").integer(1, HINT_STAGES))
            case _:
                snapshot = await in_writer(requests.perform, self.table_id, self.viewer, request)
                if snapshot.version == self.snapshot.version:
                    self.snapshot = snapshot  # a change of wishes makes no new version
                await self.learn(snapshot)

    async def _give_hint(self, stage: int) -> None:
        await self.catch_up()
        scene = self.scene()
        hints = scene.public.screen.hints
        if hints is None or not scene.may_ask_for_hint:
            raise Refused(_("There is no hint for you just now."))
        hint = self.advice.hint if self.advice else await think(hints.find, scene.view)
        if scene.puzzle and not (hint and hint.goal == scene.puzzle.goal):
            raise Refused(_("I see no way from here. Undo a step, or start again."))
        self.advice = advice_from(hints, hint, scene.view, stage) if hint else None
        if game_id := self.viewer.seating.game_id:
            await in_writer(Game.objects.filter(pk=game_id, with_hints=False).update, with_hints=True)

    def _move_on(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if self.advice and snapshot.state_json != before.state_json:
            self.advice = followed(self.advice, before, snapshot)
        if self.chosen_seat is not None:
            self._cover_hand_if_turn_passed(before.state.turn)

    def _cover_hand_if_turn_passed(self, earlier_turn: int) -> None:
        state = self.snapshot.state
        changes_hands = earlier_turn == self.chosen_seat or state.turn in self.viewer.seats
        if state.phase == "deal" or (state.turn != earlier_turn and changes_hands):
            self.chosen_seat = None
