from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.tables.models import Table

LONGEST_MESSAGE = 280


class Message(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="messages")
    writer = models.ForeignKey(Player, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=LONGEST_MESSAGE)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.writer}: {self.text}"


class ReadMark(models.Model):
    """A player who is two merged ones may have two at a table. The higher counts."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    reader = models.ForeignKey(Player, models.CASCADE, related_name="+")
    up_to = models.PositiveBigIntegerField()  # a message's id, which still holds when that message is removed

    def __str__(self) -> str:
        return f"{self.reader} up to {self.up_to}"


class Call(models.Model):
    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    url = models.URLField(max_length=500)

    def __str__(self) -> str:
        """Where the link really leads."""
        return urlsplit(self.url).hostname or ""
