from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.player import FamilyOwned, Player


class Change(models.TextChoices):
    JOINED = "joined", _("Joined the family")
    CLAIMED = "claimed", _("Claimed by an account")
    MERGED = "merged", _("Merged with another player")
    RENAMED = "renamed", _("Changed name")
    MADE_ADULT = "made-adult", _("Became an adult")
    LEFT = "left", _("Left the family")
    ANONYMISED = "anonymised", _("Deleted their account")


class Event(FamilyOwned):
    """A line in the family's log of who became who."""

    change = models.CharField(max_length=16, choices=Change)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    former_name = models.CharField(max_length=40, blank=True)
    by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player}: {self.get_change_display()}"
