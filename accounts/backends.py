from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import throttle
from accounts.models import User


class NameBackend(ModelBackend):
    """Signs in by user name or e-mail address; `UserManager` does the matching."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        user = super().authenticate(request, username, password, **kwargs)
        if user:
            # Not AXES_RESET_ON_SUCCESS: tapping a face on a shared device must not buy more guesses at its password.
            throttle.forget(throttle.password_of(user))
        return user
