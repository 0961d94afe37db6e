from django.core.management.base import CommandError

from accounts.models import User


def account_named(name: str) -> User:
    """The account with this user name or e-mail address. Whoever is locked out may have forgotten that too."""
    if user := User.objects.named(name).filter(is_active=True).first():
        return user
    known = sorted(user.username for user in User.objects.filter(is_active=True) if user.has_usable_password())
    raise CommandError(f"Nobody signs in as {name!r}. The user names are: {', '.join(known) or 'none yet'}.")
