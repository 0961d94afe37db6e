"""Where a seat is played. Its cards are shown on one device, however many its player is signed in on."""

from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from accounts import sessions
from accounts.actor import Actor
from accounts.models import Device

SHARED = "shared-"


def shared_key(shared_device_id: int) -> str:
    return f"{SHARED}{shared_device_id}"


class Place(NamedTuple):
    """A player's sign-in on one device, or else one of the family's shared devices, whoever is signed in there."""

    holder_id: int | None
    device: str = ""  # left empty, it becomes the first on which the holder opens the table

    @property
    def is_shared(self) -> bool:
        return self.device.startswith(SHARED)


class Here(NamedTuple):
    """The device that a request comes from."""

    player_id: int
    sign_in: str = ""
    shared: str = ""

    @classmethod
    def of(cls, actor: Actor, session: SessionBase) -> "Here":
        shared_id = session.get(sessions.SHARED_DEVICE) if actor.is_member else None
        sign_in = Device(session_key=session.session_key or "").handle
        return cls(actor.player.pk, sign_in, shared_key(shared_id) if shared_id else "")

    def shows(self, place: Place) -> bool:
        return place.device == self.shared if place.is_shared else place == (self.player_id, self.sign_in)

    def is_also_holders(self, place: Place) -> bool:
        """Both are the holder's own. On a shared device, anyone may have tapped the holder's face."""
        return place.holder_id == self.player_id and not self.shared and not place.is_shared

    def place_for(self, player_id: int | None) -> Place:
        """On a shared device one's own seat is not left for the next face, but the others' must outlast a switch."""
        return Place(self.player_id, self.shared if self.shared and player_id != self.player_id else self.sign_in)
