from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models.player import FamilyOwned
from accounts.tokens import digest


class SharedDevice(FamilyOwned):
    """A tablet on which any of the family taps their face to play. It knows itself by a cookie."""

    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    last_used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class Device(AbstractBaseSession):
    """A browser's session, with whose it is, so that it can be listed and signed out from afar."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="devices")
    shared_device = models.ForeignKey(SharedDevice, models.CASCADE, null=True, related_name="sessions")
    label = models.CharField(max_length=60, blank=True)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def get_session_store_class(cls) -> type[SessionStore]:
        store: type[SessionStore] = import_string(f"{settings.SESSION_ENGINE}.SessionStore")
        return store

    @property
    def handle(self) -> str:
        """Names the device on a page, where its session key must never be."""
        return digest(self.session_key)[:16]

    @property
    def last_used_at(self) -> datetime:
        return self.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)
