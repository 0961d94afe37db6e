from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import FamilyOwned, Player
from games.ledger.models import Game


class Import(FamilyOwned):
    """One file. It is a draft while it is previewed, and afterwards knows its games, so that it can be undone."""

    name = models.CharField(max_length=100, blank=True)  # empty for pasted cells
    content = models.BinaryField(blank=True)  # only a draft keeps the file
    answers = models.JSONField(default=dict, blank=True)
    matches = models.JSONField(default=dict, blank=True)  # a player's id for each name's `alias`, for next time
    layout = models.JSONField(default=dict, blank=True)  # the roles that its columns were given, for next time
    author = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    undone_at = models.DateTimeField(null=True, blank=True)
    games = models.ManyToManyField(Game, blank=True, related_name="imports")
    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    corrections = models.JSONField(default=list, blank=True)  # of earlier games, as it takes to undo them

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheets:preview", args=[self.pk])

    @property
    def corrected(self) -> int:
        return len(self.corrections)
