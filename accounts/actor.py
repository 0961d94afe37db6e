"""Who is asking: a signed-in user, as a player of one family."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase

from accounts.models import Family, Player, Role, User

CURRENT_FAMILY = "family"


@dataclass(frozen=True)
class Actor:
    user: User
    player: Player

    @property
    def family(self) -> Family:
        return self.player.family

    @property
    def is_member(self) -> bool:
        return not self.player.is_guest

    @property
    def is_adult(self) -> bool:
        return self.player.role == Role.ADULT

    @property
    def is_organiser(self) -> bool:
        return self.is_adult and (self.player.is_organiser or self.user.is_superuser)


def actors_of(user: User | AnonymousUser, session: SessionBase) -> list[Actor]:
    """The user in each of their families, the session's current one first."""
    if not isinstance(user, User):
        return []
    players = user.players.filter(left_at=None).select_related("family").order_by("pk")
    current = session.get(CURRENT_FAMILY)
    return [Actor(user, player) for player in sorted(players, key=lambda player: player.family_id != current)]
