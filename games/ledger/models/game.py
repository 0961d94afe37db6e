from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FamilyOwned, Player
from games.ledger.kinds import Kind
from games.rules.base import AnyRules
from games.rules.registry import GAMES


class Source(models.TextChoices):
    LIVE = "live", _("Played live")
    PAD = "pad", _("Real cards")
    IMPORT = "import", _("Imported")


class Status(models.TextChoices):
    OPEN = "open", _("In play")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")
    VOIDED = "voided", _("Voided")


class Game(FamilyOwned):
    public_id = models.UUIDField(default=uuid4, editable=False)  # names it in exports and records
    kind = models.CharField(_("game"), max_length=16, choices=Kind)
    options = models.JSONField(_("house rules"), default=dict)  # with every default filled in
    source = models.CharField(max_length=8, choices=Source)
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    played_on = models.DateField(_("date"), null=True, blank=True)  # the day it ended, in the family's time zone
    year_only = models.BooleanField(default=False)  # an old sheet gave no more than the year
    short = models.BooleanField(default=False)  # it was ended before its last round
    with_hints = models.BooleanField(default=False)
    with_stand_in = models.BooleanField(default=False)
    # A tournament's games name it and link back to it, and may have a time limit.
    occasion = models.CharField(max_length=100, blank=True)
    occasion_url = models.CharField(max_length=100, blank=True, db_index=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    notes = models.TextField(_("notes"), blank=True)
    source_key = models.CharField(max_length=128, blank=True)  # lets an import know a game again

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [models.Index(fields=["family", "status", "played_on"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.played_on or ''}".strip()

    def get_absolute_url(self) -> str:
        return reverse("ledger:game", args=[self.pk])

    @property
    def rules(self) -> AnyRules:
        return GAMES[self.kind]

    @property
    def organised(self) -> bool:
        """Only an organiser corrects, voids or abandons such a game."""
        return bool(self.occasion_url)

    @classmethod
    def shown_to_guest(cls, guest: Player) -> models.Q:
        own = guest.participations
        occasions = own.exclude(game__occasion_url="").values("game__occasion_url")
        return models.Q(pk__in=own.values("game")) | models.Q(occasion_url__in=occasions)


class Participant(models.Model):
    """A seat in a game. Scores belong to it, so merging or renaming players changes none of them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="participations")
    bot_level = models.CharField(max_length=8, blank=True)  # set for a computer player
    counts = models.JSONField(default=dict, blank=True)  # from a live game, such as {"knocks": 3}
    # A cache of what the entries add up to, rewritten in the transaction of each new entry.
    total = models.IntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_participant_per_seat")]

    def __str__(self) -> str:
        return self.player.name if self.player else str(_("Computer"))


class GameRecord(models.Model):
    """Every move of a live game that is over, in the record format."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="record")
    data = models.JSONField()

    def __str__(self) -> str:
        return str(self.game)
