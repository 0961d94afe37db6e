"""A player's life in a family."""

from collections.abc import Iterable
from datetime import date

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import queries, throttle
from accounts.models import Avatar, Change, Colour, Event, Family, Invitation, Key, Player, Role, User
from accounts.names import fold, tidy
from config.runtime import live
from config.runtime.refusal import Refused

NAME_LENGTH = 40


def add_player(
    family: Family,
    name: str,
    *,
    role: str = Role.CHILD,
    user: User | None = None,
    birth_date: date | None = None,
    is_organiser: bool = False,
) -> Player:
    """A new player, with the family's next avatar and colour."""
    avatar, colour = next_face(family)
    return Player.objects.create(
        family=family,
        name=tidy(name),
        role=role,
        user=user,
        birth_date=birth_date,
        is_organiser=is_organiser,
        avatar=avatar,
        colour=colour,
    )


def newcomers(family: Family, names_and_roles: Iterable[tuple[str, str]]) -> list[Player]:
    """Unsaved players, with free names and the family's next faces."""
    names = list(family.players.values_list("name", flat=True))
    taken, players = set(map(fold, names)), []
    for count, (name, role) in enumerate(names_and_roles, len(names)):
        avatar, colour = _face(count)
        players.append(Player(family=family, name=_numbered(name, taken), role=role, avatar=avatar, colour=colour))
        taken.add(fold(players[-1].name))
    return players


def next_face(family: Family) -> tuple[str, str]:
    return _face(family.players.count())


def _face(count: int) -> tuple[str, str]:
    return Avatar.values[count % len(Avatar)], Colour.values[count % len(Colour)]


def free_name(family: Family, name: str) -> str:
    """The name, numbered if the family already has a player called so."""
    return _numbered(name, set(map(fold, family.players.values_list("name", flat=True))))


def _numbered(name: str, taken: set[str]) -> str:
    candidate, number = tidy(name)[:NAME_LENGTH], 1
    while fold(candidate) in taken:
        number += 1
        candidate = f"{tidy(name)[: NAME_LENGTH - len(str(number)) - 1]} {number}"
    return candidate


def log(change: str, player: Player, by: Player | None, former_name: str = "") -> None:
    Event.objects.create(family=player.family, change=change, player=player, by=by, former_name=former_name)
    live.family_changed(player.family_id)


@transaction.atomic
def save_profile(player: Player, by: Player) -> None:
    former_name = Player.objects.get(pk=player.pk).name
    player.save(update_fields=["name", "avatar", "colour", "birth_date"])
    if former_name != player.name:
        log(Change.RENAMED, player, by, former_name)
    live.family_changed(player.family_id)


def set_pin(player: Player, pin: str) -> None:
    """An empty PIN means that tapping the face is enough."""
    player.pin = make_password(pin) if pin else ""
    player.save(update_fields=["pin"])
    throttle.forget(throttle.pin_of(player))


@transaction.atomic
def make_adult(player: Player, by: Player) -> None:
    if player.user and not player.user.has_usable_password() and player.user.devices.filter(shared_device=None):
        raise Refused(_("An adult needs a password. Give %(name)s one first.") % {"name": player.name})
    player.role = Role.ADULT
    player.save(update_fields=["role"])
    log(Change.MADE_ADULT, player, by)
    _access_changed(player)


def set_organiser(player: Player, is_organiser: bool) -> None:
    if is_organiser and player.role != Role.ADULT:
        raise Refused(_("Only an adult can be an organiser."))
    player.is_organiser = is_organiser
    player.save(update_fields=["is_organiser"])
    _access_changed(player)


def last_adult_warning(player: Player) -> str:
    warning = _("%(name)s is the last adult of %(family)s who can sign in. Invite another, or delete the family.")
    return warning % {"name": player.name, "family": player.family.name}


@transaction.atomic
def remove(player: Player, by: Player | None, change: str = Change.LEFT) -> None:
    """Take the player out of the family. They keep their place in its old games."""
    Family.objects.select_for_update().get(pk=player.family_id)  # two adults must not leave at once
    if queries.is_last_adult(player):
        raise Refused(last_adult_warning(player))
    player.left_at, player.is_organiser, player.pin = player.left_at or timezone.now(), False, ""
    player.save(update_fields=["left_at", "is_organiser", "pin"])
    withdraw_links(player)
    if player.user:
        player.user.devices.filter(shared_device__family=player.family).delete()
    log(change, player, by)
    _access_changed(player)


@transaction.atomic
def bring_back(player: Player, by: Player) -> None:
    """Make a member of a guest or of someone who left. One with an account of their own must be invited instead."""
    if player.is_member:
        return
    if queries.has_own_account(player):
        raise Refused(_("%(name)s has an account of their own. Send them a link instead.") % {"name": player.name})
    player.left_at, player.role = None, Role.CHILD if player.is_guest else player.role
    player.save(update_fields=["left_at", "role"])
    Key.objects.filter(user__players=player).delete()  # a guest's code must not open the whole family
    log(Change.JOINED, player, by)
    _access_changed(player)


def withdraw_links(player: Player) -> None:
    """Whatever the player has sent, or has been sent, lets nobody in any more."""
    Invitation.objects.filter(issued_by=player).delete()
    Invitation.objects.filter(player=player).delete()
    Key.objects.filter(issued_by=player).delete()


def _access_changed(player: Player) -> None:
    if player.user_id:
        live.close_sockets(player.user_id)
