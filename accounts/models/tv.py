from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models.device import Device
from accounts.models.player import FamilyOwned


class PairedTv(FamilyOwned):
    """A screen that shows the family's games. It knows itself by a cookie, and is nobody: it has no user or session."""

    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES)  # that of whoever paired it
    last_used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class TvCode(models.Model):
    """What a TV shows while it waits to be paired. The code opens nothing: only the TV's own cookie will."""

    digest = models.CharField(max_length=64, unique=True)
    code = models.CharField(max_length=8, unique=True)
    label = models.CharField(max_length=60, blank=True)
    sign_in = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")  # left in the TV's browser
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        half = len(self.code) // 2
        return f"{self.code[:half]}-{self.code[half:]}"
