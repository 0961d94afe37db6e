"""Links and codes that work once. Looking at one does not use it up; only `use` does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import queries, tokens
from accounts.models import Invitation, Key, Player, Purpose, User
from accounts.services import users
from config.runtime.refusal import Refused

LIFETIMES = {
    Purpose.SET_UP: timedelta(days=365),
    Purpose.SIGN_IN: timedelta(minutes=30),
    Purpose.RESET: timedelta(hours=24),
}


@dataclass(frozen=True)
class SignInCode:
    player: Player
    path: str
    code: str

    @property
    def minutes(self) -> int:
        return LIFETIMES[Purpose.SIGN_IN].seconds // 60


def issue(
    purpose: Purpose, user: User | None = None, *, by: Player | None = None, code: str = "", next_path: str = ""
) -> str:
    """A new key's token. It replaces the user's earlier key for the same purpose."""
    if user:
        user.keys.filter(purpose=purpose).delete()
    return _add(purpose, user, by=by, code=code, next_path=next_path)


def _add(purpose: Purpose, user: User | None, *, by: Player | None = None, code: str = "", next_path: str = "") -> str:
    Key.objects.filter(expires_at__lte=timezone.now()).delete()
    token = tokens.new_token()
    Key.objects.create(
        purpose=purpose,
        digest=tokens.digest(token),
        code_digest=tokens.code_digest(code) if code else "",
        user=user,
        issued_by=by,
        next_path=next_path,
        expires_at=timezone.now() + LIFETIMES[purpose],
    )
    return token


def reset_path(user: User) -> str:
    """Where the user can choose a new password. For the site's admin and the user's own mailbox only."""
    return reverse("accounts:reset", args=[issue(Purpose.RESET, user)])


@contextmanager
def reset_path_to_send(user: User) -> Iterator[str]:
    """Replaces the earlier link only if the block gets this one sent. No transaction waits for the mail server."""
    token = _add(Purpose.RESET, user)
    new = Key.objects.get(digest=tokens.digest(token))
    try:
        yield reverse("accounts:reset", args=[token])
    except Exception:
        new.delete()
        raise
    user.keys.filter(purpose=Purpose.RESET, pk__lt=new.pk).delete()


@transaction.atomic
def sign_in_code(child: Player, by: Player) -> SignInCode:
    if not queries.is_looked_after(child):
        raise Refused(_("Only a child can be signed in with a code."))
    return issue_code(child, by)


def issue_code(player: Player, by: Player | None, next_path: str = "") -> SignInCode:
    """The caller has checked that `by` may sign this player in."""
    code = tokens.new_code()
    token = issue(Purpose.SIGN_IN, users.account_for(player), by=by, code=code, next_path=next_path)
    return SignInCode(player, reverse("accounts:scan", args=[token]), code)


def find(purpose: Purpose, token: str) -> Key | None:
    return _valid(Key.objects.filter(purpose=purpose, digest=tokens.digest(token)))


def find_code(typed: str) -> Key | None:
    return _valid(Key.objects.filter(purpose=Purpose.SIGN_IN, code_digest=tokens.code_digest(typed)))


def child_of(key: Key) -> Player | None:
    """Whom a sign-in code is for, if the adult who made it could still make it today."""
    if key.issued_by is None:
        return None
    child = queries.members(key.issued_by.family).filter(user=key.user).first()
    return child if child and queries.is_looked_after(child) else None


def player_of(key: Key) -> Player | None:
    """The child or the guest whom a sign-in code lets in."""
    guests = filter(queries.may_be_given_return_code, key.user.players.all() if key.user else [])
    return child_of(key) or next(guests, None)


def use(key: Key | Invitation) -> None:
    """Of two who try at once, one is refused."""
    deleted, _rows = type(key).objects.filter(pk=key.pk).delete()
    if not deleted:
        raise Refused(_("That link has just been used."))


def _valid(keys: QuerySet[Key]) -> Key | None:
    key = keys.filter(expires_at__gt=timezone.now()).exclude(user__is_active=False).first()
    return None if key is None or (key.purpose == Purpose.SIGN_IN and player_of(key) is None) else key


def send_reset_link(user: User, url: str) -> None:
    with translation.override(user.language or translation.get_language()):
        body = render_to_string("registration/reset_mail.txt", {"username": user.username, "url": url})
        send_mail(_("Choose a new password for Kortkveld"), body, None, [user.email])
