"""Who sits at a table and how it is set up: all that a screen needs beside the snapshot, and that seldom changes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.ledger.faces import face_of
from games.ledger.handicaps import Handicap
from games.tables.devices import Here, Place
from games.tables.models import Seat, Table


class Occupant(NamedTuple):
    number: int
    name: str
    avatar: str
    colour: str
    player_id: int | None  # None for a computer player
    device_id: int | None  # the player on whose device the seat is played
    hints: bool
    handicap: Handicap = Handicap()


class TableSetup(NamedTuple):
    version: int
    occupants: tuple[Occupant, ...]
    places: tuple[Place, ...]
    host_id: int | None
    game_id: int | None
    rematch_id: int | None  # one that is waiting or being played
    is_lesson: bool
    stand_ins: bool
    pace: int
    occasion: str
    occasion_url: str
    organised: bool
    can_go_home: tuple[int, ...] = ()  # seats
    is_puzzle: bool = False
    is_unhurried: bool = False
    turn_timer: int = 0

    @property
    def is_practice(self) -> bool:
        return self.is_lesson or self.is_puzzle

    def played_on(self, here: Here) -> tuple[int, ...]:
        """Over days people come and go on any of their own devices, so such a table's seats are on them all."""
        return tuple(
            number
            for number, place in enumerate(self.places)
            if here.shows(place) or ((self.is_unhurried or self.is_puzzle) and here.is_also_holders(place))
        )


def occupants_of(seats: Iterable[Seat]) -> tuple[Occupant, ...]:
    return tuple(map(_occupant, seats))


def _occupant(seat: Seat) -> Occupant:
    face, device_id = face_of(seat.number, seat.player), seat.holder_id or seat.player_id
    handicap = Handicap(seat.table.kind, seat.handicap) if seat.handicap else Handicap()
    return Occupant(seat.number, face.name, face.avatar, face.colour, seat.player_id, device_id, seat.hints, handicap)


def latest_of(table: Table) -> Table:
    """The last in the table's line of rematches, which may be the table itself."""
    while table.rematch:
        table = table.rematch
    return table


def open_rematch_of(table: Table) -> Table | None:
    latest = latest_of(table)
    return None if latest == table or latest.is_over else latest


def setup_of(table: Table, seats: Sequence[Seat] = ()) -> TableSetup:
    seats, rematch = seats or list(table.seats.select_related("player")), open_rematch_of(table)
    return TableSetup(
        version=table.setup_version,
        occupants=occupants_of(seats),
        places=tuple(seat.place for seat in seats),
        host_id=table.host_id,
        game_id=table.game_id,
        rematch_id=rematch.pk if rematch else None,
        is_lesson=table.is_lesson,
        is_puzzle=table.is_puzzle,
        stand_ins=table.stand_ins,
        pace=table.pace,
        is_unhurried=table.is_unhurried,
        turn_timer=table.turn_timer,
        occasion=table.game.occasion if table.game else "",
        organised=bool(table.game and table.game.organised),
        can_go_home=tuple(seat.number for seat in seats if seat.can_go_home),
        occasion_url=table.game.occasion_url if table.game else "",
    )
