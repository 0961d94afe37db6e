from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Someone who signs in. Who they are at a family's table is a `Player`."""

    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)
