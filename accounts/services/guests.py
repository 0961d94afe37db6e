from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import queries, sessions
from accounts.access import actor_of
from accounts.actor import actors_of
from accounts.models import Family, Player, Role, User
from accounts.services import devices, keys, shared_devices
from accounts.services.players import add_player, free_name
from config.runtime import addresses
from config.runtime.refusal import Refused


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
        account = user if isinstance(user, User) and sessions.SHARED_DEVICE not in request.session else None
        player = add_player(family, free_name(family, name), role=Role.GUEST, user=account)
        if account is None:
            shared_devices.sign_in_as(request, player)
    devices.switch_family(request, family)
    return player


@transaction.atomic
def return_code(guest: Player, *, by: Player | None, next_path: str) -> keys.SignInCode:
    """A code that signs a device in as the guest and leads to their seat or entry."""
    if guest.left_at:
        raise Refused(_("%(name)s has left the family.") % {"name": guest.name})
    if not queries.may_be_given_return_code(guest):
        raise Refused(_("%(name)s is in the family or has an account, and signs in as usual.") % {"name": guest.name})
    return keys.issue_code(guest, by, addresses.bare(next_path))
