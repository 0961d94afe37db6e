from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.ledger.models.game import Game, Participant


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # from 1, in the order played
    contract = models.PositiveSmallIntegerField(null=True, blank=True)  # its number in kort og lang's table

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="a_round_is_scored_once")]

    def __str__(self) -> str:
        return str(self.number)


class Entry(models.TextChoices):
    SCORE = "score"
    ABSENCE = "absence"
    TOTAL = "total"
    PLACE = "place"


class Score(models.Model):
    """One entry of the ledger. It is never changed, only superseded by a later one."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="scores")
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="scores")
    entry = models.CharField(max_length=8, choices=Entry, default=Entry.SCORE)
    value = models.IntegerField(null=True, blank=True)
    went_out = models.BooleanField(default=False)
    supersedes = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="superseded_by")
    author = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.entry} {self.value}"
