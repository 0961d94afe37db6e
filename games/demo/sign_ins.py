"""The demo's accounts. A password follows from the site's random secret key, so that it can be shown again."""

import base64
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from accounts.models import Family, Player, User
from accounts.services import users


class SignIn(NamedTuple):
    username: str
    password: str
    family: str | None
    role: str


def create_admin() -> SignIn:
    admin = User.objects.create_superuser(users.suggest_username("admin"))
    users.set_password(admin, _password(admin))
    return _sign_in(admin, None)


def create_for(player: Player, username: str) -> SignIn:
    password = _password(users.account_for(player))
    return _sign_in(users.give_sign_in(player, users.suggest_username(username), password), player)


def still_valid(families: list[Family]) -> list[SignIn]:
    """Whoever has changed their password is left out."""
    players = Player.objects.filter(family__in=families).select_related("user", "family").order_by("pk")
    accounts: list[tuple[User, Player | None]] = [(admin, None) for admin in User.objects.filter(is_superuser=True)]
    accounts += [(player.user, player) for player in players if player.user]
    return [_sign_in(user, player) for user, player in accounts if user.check_password(_password(user))]


def _sign_in(user: User, player: Player | None) -> SignIn:
    family, role = (player.family.name, player.role) if player else (None, "admin")
    return SignIn(user.username, _password(user), family, role)


def _password(user: User) -> str:
    digest = salted_hmac("demo password", f"{user.pk} {user.date_joined.timestamp()}", algorithm="sha256").digest()
    letters = base64.b32encode(digest).decode().lower()
    return "-".join(letters[start : start + 4] for start in (0, 4, 8))
