"""Someone at a screen, and what the table lets them do."""

from dataclasses import dataclass
from functools import cached_property

from accounts.actor import Actor
from games.tables.devices import Here
from games.tables.storage.setup import TableSetup


@dataclass(frozen=True)
class ScreenRights:
    actor: Actor
    seating: TableSetup
    here: Here
    is_tv: bool = False

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return () if self.is_tv else self.seating.played_on(self.here)

    @cached_property
    def own_seat(self) -> int | None:
        """The seat that is their own, on whichever device it is played."""
        return next((each.number for each in self.seating.occupants if each.player_id == self.actor.player.pk), None)

    @cached_property
    def seats_followed(self) -> tuple[int, ...]:
        """Those whose players are looking: the ones that are played here, and their own wherever it is."""
        own = () if self.is_tv or self.own_seat is None else (self.own_seat,)
        return tuple(sorted({*self.seats, *own}))

    @cached_property
    def fetchable(self) -> tuple[int, ...]:
        return tuple(filter(self.may_fetch, range(len(self.seating.occupants))))

    @cached_property
    def returnable(self) -> tuple[int, ...]:
        """The seats on this device that can be given back to their players' own. On a shared one they are at home."""
        lent = (seat for seat in self.seats if seat != self.own_seat and not self.seating.places[seat].is_shared)
        return tuple(seat for seat in lent if seat in self.seating.can_go_home)

    @property
    def is_in_charge(self) -> bool:
        return self.actor.is_in_charge(organised=self.seating.organised)

    @property
    def is_host(self) -> bool:
        return self.is_in_charge or self.seating.host_id == self.actor.player.pk

    def may_stop(self, has_scores: bool) -> bool:
        """Once a round is scored, nobody can walk away from losing it."""
        if self.seating.is_practice:
            return self.is_host and self.seating.is_lesson
        if has_scores or self.seating.organised:
            return self.is_in_charge
        return self.is_host or bool(self.seats)

    def may_move(self, seat: int) -> bool:
        """Whether they may say on which device the seat is played."""
        occupant = self.seating.occupants[seat]
        is_theirs = self.actor.player.pk in (occupant.player_id, occupant.device_id) or seat in self.seats
        return occupant.player_id is not None and (is_theirs or self.is_in_charge)

    def may_fetch(self, seat: int) -> bool:
        """Whether they may move the seat to this device, as when its phone has gone flat."""
        return seat not in self.seats and self.may_move(seat)
