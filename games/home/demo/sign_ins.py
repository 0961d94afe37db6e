"""The demo's accounts. A password follows from the site's random secret key, so that it can be shown again."""

import base64
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from accounts.models import Family, Player, User
from accounts.services import users


class SignIn(NamedTuple):
    username: str
    password: str
    family: str | None
    role: str


def create_admin() -> None:
    admin = User.objects.create_superuser(users.suggest_username("admin"))
    users.set_password(admin, _password(admin))


def create_for(player: Player, username: str) -> None:
    users.give_sign_in(player, users.suggest_username(username), _password(users.account_for(player)))


def still_valid(families: list[Family]) -> Iterator[SignIn]:
    """Whoever has changed their password is left out."""
    players = Player.objects.filter(family__in=families).select_related("user", "family").order_by("pk")
    accounts = [(admin, None, "admin") for admin in User.objects.filter(is_superuser=True)]
    for user, family, role in [*accounts, *((p.user, p.family.name, p.role) for p in players if p.user)]:
        if user.check_password(_password(user)):
            yield SignIn(user.username, _password(user), family, role)


def _password(user: User) -> str:
    digest = salted_hmac("demo password", f"{user.pk} {user.date_joined.timestamp()}", algorithm="sha256").digest()
    letters = base64.b32encode(digest).decode().lower()
    return "-".join(letters[start : start + 4] for start in (0, 4, 8))
