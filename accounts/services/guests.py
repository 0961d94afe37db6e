from django.db import transaction
from django.http import HttpRequest

from accounts import sessions
from accounts.access import actor_of
from accounts.actor import actors_of
from accounts.models import Family, Player, Role, User
from accounts.services import devices, users
from accounts.services.players import add_player, free_name


def player_in(request: HttpRequest, family: Family) -> Player | None:
    """Who the visitor already is in this family. If nobody, `admit_guest` needs a name."""
    return next((actor.player for actor in actors_of(request.user, request.session) if actor.family == family), None)


@transaction.atomic
def admit_guest(request: HttpRequest, family: Family, name: str = "") -> Player:
    """The visitor's player in the family, a new guest if they have none. The request then acts as that player."""
    player = player_in(request, family)
    if player is None:
        actor, user = actor_of(request), request.user
        name = name or (actor.player.name if actor else user.get_username())
        # A face tapped on another family's shared device does not speak for the account behind it.
        if not isinstance(user, User) or sessions.SHARED_DEVICE in request.session:
            user = users.create_nameless()
            devices.sign_in(request, user)
        player = add_player(family, free_name(family, name), role=Role.GUEST, user=user)
    devices.switch_family(request, family)
    return player
