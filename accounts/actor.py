"""Who is asking: a signed-in user, as a player of one family."""

import time
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase

from accounts import sessions
from accounts.models import Family, Player, Role, User


@dataclass(frozen=True)
class Actor:
    """Ask the actor, never the player's role, what someone may do: only the actor knows of a shared device."""

    user: User
    player: Player
    locks_at: float | None = None

    @classmethod
    def nobody(cls, family: Family) -> "Actor":
        """A guest who is stored nowhere and sits nowhere, for drawing what a paired TV shows."""
        return cls(User(pk=0), Player(pk=0, family=family, role=Role.GUEST))

    @property
    def family(self) -> Family:
        return self.player.family

    @property
    def on_shared_device(self) -> bool:
        return self.locks_at is not None

    @property
    def is_locked(self) -> bool:
        """On a shared device, and no password has been given lately."""
        return self.locks_at is not None and self.locks_at <= time.time()

    @property
    def is_member(self) -> bool:
        return not self.player.is_guest

    @property
    def is_adult(self) -> bool:
        return self.player.role == Role.ADULT and not self.is_locked

    @property
    def is_organiser(self) -> bool:
        return self.is_adult and (self.player.is_organiser or self.user.is_superuser)

    def is_in_charge(self, *, organised: bool) -> bool:
        """An adult has the last word on a game, unless it is part of something that has organisers."""
        return self.is_organiser if organised else self.is_adult


def actors_of(user: User | AnonymousUser, session: SessionBase) -> list[Actor]:
    """The user in each of their families, the session's current one first. A locked shared device has only its own."""
    if not isinstance(user, User):
        return []
    players = user.players.filter(left_at=None).select_related("family").order_by("pk")
    if sessions.is_locked(session):
        players = players.filter(family_id=session[sessions.SHARED_FAMILY])
    current = session.get(sessions.CURRENT_FAMILY)
    in_order = sorted(players, key=lambda player: (player.family_id != current, player.is_guest))
    return [Actor(user, player, sessions.locks_at(session)) for player in in_order]
