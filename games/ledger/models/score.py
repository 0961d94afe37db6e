from hashlib import blake2b
from uuid import UUID

from django.db import models
from django.utils import timezone

from games.ledger.models.amendment import Amendment, Mention
from games.ledger.models.game import Game, Participant


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)  # the constraint has one
    number = models.PositiveSmallIntegerField()  # from 1, in the order played
    contract = models.PositiveSmallIntegerField(null=True, blank=True)  # the number it goes by: `Scoring.rounds`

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
    """One entry of the ledger. It is never changed, only superseded by a later one.

    A score, total or place without a value rubs out the one that it supersedes.
    """

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="scores")
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="scores")
    entry = models.CharField(max_length=8, choices=Entry, default=Entry.SCORE)
    value = models.IntegerField(null=True, blank=True)
    went_out = models.BooleanField(default=False)  # or won the round
    supersedes = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="superseded_by")
    amendment = models.ForeignKey(Amendment, models.CASCADE, null=True, blank=True, related_name="scores")
    author = models.ForeignKey(Mention, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    checksum = models.CharField(max_length=16, editable=False)

    def __str__(self) -> str:
        return f"{self.entry} {self.value}"


def checksum(game: UUID, seat: int, number: int | None, entry: str, value: int | None, went_out: bool) -> str:
    """Ties an entry's content to its cell, so that a change shows even where the totals still add up."""
    return blake2b(f"{game.int} {seat} {number} {entry} {value} {went_out:d}".encode(), digest_size=8).hexdigest()
