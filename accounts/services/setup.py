"""The first visit: the site's admin and the first family."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Key, Purpose, User
from accounts.services import keys
from config.runtime.refusal import Refused


def is_set_up() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def setup_path() -> str | None:
    """A set-up link, until the site has an admin. Each call gives a new one; using any of them ends them all."""
    return None if is_set_up() else reverse("accounts:setup", args=[keys.issue(Purpose.SET_UP)])


@transaction.atomic
def create_admin(username: str, password: str, email: str = "") -> User:
    links = Key.objects.filter(purpose=Purpose.SET_UP)
    if not list(links.select_for_update().order_by("pk")) or is_set_up():
        raise Refused(_("That link has just been used."))
    links.delete()
    return User.objects.create_superuser(username, email, password)
