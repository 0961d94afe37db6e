from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from uuid import UUID

from django.db import models
from django.utils import timezone

from games.ledger.models.amendment import Amendment, Mention
from games.ledger.models.game import Game, Participant

Written = tuple[int, int | None, str, int | None, bool]  # seat, round number, entry, value, went out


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
    amendment = models.ForeignKey(
        Amendment, models.CASCADE, null=True, blank=True, related_name="scores", db_index=False
    )
    author = models.ForeignKey(Mention, models.CASCADE, null=True, blank=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)
    checksum = models.CharField(max_length=16, editable=False)

    class Meta:
        # Most entries have neither, and indexing those too made them much slower to write.
        indexes = [
            models.Index(fields=[name], condition=models.Q(**{f"{name}__isnull": False}), name=f"score_{name}s")
            for name in ("amendment", "author")
        ]

    def __str__(self) -> str:
        return f"{self.entry} {self.value}"


def checksum(game: UUID, seat: int, number: int | None, entry: str, value: int | None, went_out: bool) -> str:
    """Ties an entry's content to its cell, so that a change shows even where the totals still add up."""
    return checksums(game, [(seat, number, entry, value, went_out)])[0]


def checksums(game: UUID, entries: Iterable[Written]) -> list[str]:
    """Of many entries of one game, as an import has."""
    begun, found = blake2b(b"%d " % game.int, digest_size=8), []
    for entry in entries:
        digest = begun.copy()
        digest.update(_spelled(entry))
        found.append(digest.hexdigest())
    return found


@lru_cache(maxsize=2**14)
def _spelled(written: Written) -> bytes:
    seat, number, entry, value, went_out = written
    return f"{seat} {number} {entry} {value} {went_out:d}".encode()
