"""Who sits at a table and how it is set up: all that a screen needs beside the snapshot, and that seldom changes."""

from collections.abc import Iterable
from typing import NamedTuple

from games.ledger.faces import face_of
from games.tables.models import Seat, Table


class Occupant(NamedTuple):
    number: int
    name: str
    avatar: str
    colour: str
    player_id: int | None  # None for a computer player
    device_id: int | None  # the player on whose device the seat is played
    hints: bool


class Seating(NamedTuple):
    version: int
    occupants: tuple[Occupant, ...]
    host_id: int | None
    game_id: int | None
    rematch_id: int | None
    is_lesson: bool
    stand_ins: bool
    pace: int
    occasion: str
    occasion_url: str

    def played_on(self, player_id: int) -> tuple[int, ...]:
        """The seats that this player's device shows."""
        return tuple(each.number for each in self.occupants if each.device_id == player_id)


def occupants_of(seats: Iterable[Seat]) -> tuple[Occupant, ...]:
    return tuple(map(_occupant, seats))


def _occupant(seat: Seat) -> Occupant:
    face, device_id = face_of(seat.number, seat.player), seat.holder_id or seat.player_id
    return Occupant(seat.number, face.name, face.avatar, face.colour, seat.player_id, device_id, seat.hints)


def seating_of(table: Table) -> Seating:
    return Seating(
        version=table.setup_version,
        occupants=occupants_of(table.seats.select_related("player")),
        host_id=table.host_id,
        game_id=table.game_id,
        rematch_id=table.rematch_id,
        is_lesson=table.is_lesson,
        stand_ins=table.stand_ins,
        pace=table.pace,
        occasion=table.game.occasion if table.game else "",
        occasion_url=table.game.occasion_url if table.game else "",
    )
