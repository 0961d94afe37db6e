from django.conf import settings
from django.db import models

from accounts.models.player import FamilyOwned, Player, Role


class Invitation(FamilyOwned):
    """A link that lets one person into the family, as a new player or as one who is already there."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=8, choices=Role)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    note = models.CharField(max_length=40, blank=True)  # whom it was meant for
    issued_by = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.player.name if self.player else self.note

    @property
    def joins_as(self) -> str:
        """An adult stays one, also if they became one after the link was made."""
        return Role.ADULT if self.player and self.player.role == Role.ADULT else self.role


class Purpose(models.TextChoices):
    SET_UP = "set-up"
    SIGN_IN = "sign-in"
    RESET = "reset"


class Key(models.Model):
    """A link that works once: to set the site up, to sign a child or a guest in, or to choose a new password."""

    purpose = models.CharField(max_length=8, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    code_digest = models.CharField(max_length=64, blank=True, db_index=True)  # the same key, short enough to type
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="keys")
    issued_by = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    next_path = models.CharField(max_length=200, blank=True, default="")  # where a guest's code leads
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.purpose
