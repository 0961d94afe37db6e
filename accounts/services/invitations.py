"""Invitations: to join a family, or to claim one of its players."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import queries, tokens
from accounts.models import Change, Family, Invitation, Player, Role, User
from accounts.services import keys, players, users
from config.runtime import live
from config.runtime.refusal import Refused

LIFETIME = timedelta(days=7)


@transaction.atomic
def invite(
    family: Family, role: str = Role.ADULT, *, by: Player | None = None, player: Player | None = None, note: str = ""
) -> str:
    """The path of a new invitation. It cannot be shown again, since only its digest is kept."""
    if player:
        if not queries.may_be_claimed(player):
            raise Refused(_("%(name)s already has an account.") % {"name": player.name})
        family.invitations.filter(player=player).delete()
    family.invitations.filter(expires_at__lte=timezone.now()).delete()
    token = tokens.new_token()
    family.invitations.create(
        digest=tokens.digest(token),
        role=role,
        player=player,
        note=note,
        issued_by=by,
        expires_at=timezone.now() + LIFETIME,
    )
    return reverse("accounts:join", args=[token])


def find(token: str) -> Invitation | None:
    found = Invitation.objects.filter(digest=tokens.digest(token), expires_at__gt=timezone.now()).first()
    return None if found and found.player and not queries.may_be_claimed(found.player) else found


def withdraw(invitation: Invitation) -> None:
    invitation.delete()


def is_someone_else_there(invitation: Invitation, user: User) -> bool:
    """Whether the user is a member of the family already, and not as the player to be claimed."""
    return any(player != invitation.player for player in queries.members(invitation.family).filter(user=user))


def returning_player(invitation: Invitation, user: User) -> Player | None:
    """Who the user will be, if not someone new: the player to be claimed, or who they were here before."""
    own = sorted(invitation.family.players.filter(user=user), key=lambda player: (player.is_guest, -player.pk))
    return invitation.player or next(iter(own), None)


def obstacle(invitation: Invitation, user: User) -> str:
    """Why the link cannot be for this user, or nothing."""
    if is_someone_else_there(invitation, user):
        return _("You are already in this family. The link is meant for someone else.")
    player = returning_player(invitation, user)
    if invitation.joins_as == Role.CHILD and (queries.is_grown_up(user) or (player and player.role == Role.ADULT)):
        return _("This link is for a child, and you are signed in as an adult. If it is for you, ask for a new one.")
    return ""


@transaction.atomic
def accept(invitation: Invitation, user: User, name: str = "") -> Player:
    family = invitation.family
    if reason := obstacle(invitation, user):
        raise Refused(reason)
    keys.use(invitation)
    player = returning_player(invitation, user) or players.add_player(family, players.free_name(family, name))
    # One player at a time in a family: the guest that they were stays behind, and can be merged.
    family.players.filter(user=user, left_at=None).exclude(pk=player.pk).update(left_at=timezone.now())
    former_user = player.user
    player.user, player.role, player.left_at = user, invitation.joins_as, None
    player.is_organiser &= player.role == Role.ADULT
    player.save()
    if former_user != user:
        users.release(former_user)
    players.log(Change.CLAIMED if invitation.player else Change.JOINED, player, invitation.issued_by)
    live.close_sockets(user.pk)
    return player
