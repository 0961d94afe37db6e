"""Accounts: making them, naming them and setting their passwords."""

from django.db import transaction
from django.utils.text import slugify

from accounts import throttle, tokens
from accounts.models import Player, User
from accounts.names import fold
from accounts.services import devices
from config.runtime import live

NAMELESS = "player-"


def suggest_username(name: str) -> str:
    base = slugify(fold(name), allow_unicode=True) or "player"
    number = 1
    while User.objects.named(candidate := base if number == 1 else f"{base}{number}").exists():
        number += 1
    return candidate


def create_nameless() -> User:
    """An account that no password opens, for a guest, or for a child who signs in by code."""
    return User.objects.create_user(f"{NAMELESS}{tokens.new_token()[:12]}")


@transaction.atomic
def account_for(player: Player) -> User:
    """The player's account, made now if they have had no need of one."""
    user = Player.objects.select_for_update().get(pk=player.pk).user or create_nameless()
    player.user = user
    player.save(update_fields=["user"])
    return user


@transaction.atomic
def give_sign_in(player: Player, username: str, password: str, *, email: str | None = None) -> User:
    """Give the player a user name and a password, or new ones."""
    return set_sign_in(account_for(player), username, password, email=email)


@transaction.atomic
def set_sign_in(user: User, username: str, password: str, *, email: str | None = None) -> User:
    user.username = User.normalize_username(username)
    if email is not None:
        user.email = email
    set_password(user, password)
    return user


def rename(user: User, username: str, email: str) -> None:
    user.username, user.email = username, email
    user.save(update_fields=["username", "email"])
    user.keys.all().delete()  # one may be lying in the old mailbox


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Whoever got in with the old password, a link or a code is out."""
    user.set_password(password)
    user.save()
    user.keys.all().delete()
    throttle.forget(throttle.password_of(user))
    devices.sign_out_everywhere(user)


def release(user: User | None) -> None:
    """The user has lost a player. Close their sockets, and delete an account that is now of use to nobody."""
    if user is None:
        return
    live.close_sockets(user.pk)
    if not (user.has_usable_password() or user.is_superuser or user.players.exists()):
        user.delete()
