from typing import TYPE_CHECKING
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, FamilyOwned, Player
from games import catalog
from games.ledger.faces import Face, face_of
from games.ledger.handicaps import Handicap
from games.rules.base import AnyRules
from games.rules.reading import Json
from games.rules.registry import GAMES

if TYPE_CHECKING:
    from games.ledger.scoring_side import Scoring

NOTE_LENGTH = 2_000


class Source(models.TextChoices):
    LIVE = "live", _("Played live")
    PAD = "pad", _("Real cards")
    IMPORT = "import", _("Imported")


class Status(models.TextChoices):
    OPEN = "open", _("In play")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")
    VOIDED = "voided", _("Voided")


STAGED = "staged"  # in place of a status, while long work has written the game but not yet shown it


class ShownGames(models.Manager["Game"]):
    def get_queryset(self) -> models.QuerySet["Game"]:
        return super().get_queryset().exclude(status=STAGED)


WITH_PLACES = Status.OPEN, Status.FINISHED


class Game(FamilyOwned):
    public_id = models.UUIDField(default=uuid4, editable=False)  # names it in exports and records
    kind = models.CharField(_("game"), max_length=16, choices=catalog.choices)
    options = models.JSONField(_("house rules"), default=dict)  # with every default filled in
    # What `options` are filled in from as players come and go. None where they are fixed, as in a live game.
    chosen_options = models.JSONField(null=True, blank=True)
    ruleset = models.TextField(blank=True)  # where they differ from the standard: `scoring.ruleset`
    source = models.CharField(max_length=8, choices=Source)
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    played_on = models.DateField(_("date"), null=True, blank=True)  # the day it ended, in the family's time zone
    year_only = models.BooleanField(default=False)  # an old sheet gave no more than the year
    short = models.BooleanField(default=False)  # it was ended before its last round
    with_hints = models.BooleanField(default=False)
    with_stand_in = models.BooleanField(default=False)
    with_handicaps = models.BooleanField(default=False, db_default=False)  # a cache of its participants'
    # A tournament's games name it and link back to it, and may have a time limit.
    occasion = models.CharField(max_length=100, blank=True)
    occasion_key = models.CharField(max_length=100, blank=True, db_index=True)  # the same for all of its games
    occasion_url = models.CharField(max_length=100, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    notes = models.TextField(_("notes"), blank=True)
    source_key = models.CharField(max_length=128, blank=True)  # lets an import know a game again
    # A cache of what the game brings to the record book, rewritten when it ends or is corrected.
    best_total = models.IntegerField(null=True, blank=True)
    worst_round = models.IntegerField(null=True, blank=True)
    comeback = models.IntegerField(null=True, blank=True)
    margin = models.IntegerField(null=True, blank=True)
    most_knocks = models.IntegerField(null=True, blank=True)  # `Scoring.most_counted`

    objects = ShownGames()
    with_staged = models.Manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [models.Index(fields=["family", "status", "played_on"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.played_on or ''}".strip()

    def get_absolute_url(self) -> str:
        return reverse("ledger:pad" if self.is_open_pad else "ledger:game", args=[self.pk])

    def get_kind_display(self) -> str:  # type: ignore[no-redef]
        """Django's own knows only the field's choices, which lack a family's own games."""
        return str(catalog.name(self.kind))

    @property
    def is_open_pad(self) -> bool:
        return self.source == Source.PAD and self.status == Status.OPEN

    @property
    def time_is_up(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def gives_places(self) -> bool:
        """A game that counts for nothing keeps its scores, but nobody came first in it."""
        return self.status in WITH_PLACES

    @property
    def house_rules(self) -> Json:
        """The options that differ from the standard."""
        names = (rule.partition("=")[0] for rule in self.ruleset.split())
        return {name: self.options[name] for name in names}

    @property
    def facts(self) -> Json:
        """What only an amendment may change."""
        day = self.played_on.isoformat() if self.played_on else None
        return {"status": self.status, "short": self.short, "played_on": day, "year_only": self.year_only}

    def contract_of(self, number: int) -> int | None:
        """The number that the house rules give the round which is played as `number`, counted from 1."""
        rounds = self.scoring.rounds(self.options)
        return rounds[number - 1] if number <= len(rounds) else None

    @property
    def scoring(self) -> "Scoring":
        return catalog.scoring(self.kind, self.options)

    @property
    def target(self) -> int | None:
        return self.scoring.target(self.options)

    @property
    def rules(self) -> AnyRules:
        """Only a game that can be played at a table has them."""
        return GAMES[self.kind]

    @property
    def organised(self) -> bool:
        """Only an organiser corrects, voids or abandons such a game."""
        return bool(self.occasion_key)

    @classmethod
    def shown_to_guest(cls, guest: Player) -> models.Q:
        own = guest.participations
        occasions = own.exclude(game__occasion_key="").values("game__occasion_key")
        return models.Q(pk__in=own.values("game")) | models.Q(occasion_key__in=occasions)


class Participant(models.Model):
    """A seat in a game. Scores belong to it, so merging or renaming players changes none of them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="participants", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.RESTRICT, null=True, blank=True, related_name="participations", db_index=False
    )
    bot_level = models.CharField(max_length=8, blank=True)  # set for a computer player
    handicap = models.PositiveSmallIntegerField(default=0, db_default=0)  # its entries are the points before it
    counts = models.JSONField(default=dict, blank=True)  # from a live game: how often the seat did what, by name
    away = models.BooleanField(default=False)  # has left a score pad's table, and is absent from new rounds
    removed = models.BooleanField(default=False)  # by a correction; it then has no player, total or place
    # A cache of `scoring.results`, rewritten in the transaction of each new entry. No place means unplaced.
    total = models.IntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_participant_per_seat")]
        # Answers a player's results, and whether they sat in a given game, without reading the table.
        indexes = [models.Index(fields=["player", "game", "place", "total"])]

    def __str__(self) -> str:
        return self.face.name

    @property
    def face(self) -> Face:
        return face_of(self.seat, self.player)

    @property
    def given(self) -> Handicap:
        return Handicap(self.game.kind, self.handicap) if self.handicap else Handicap()


class GameRecord(models.Model):
    """Every move of a live game that is over, in the record format."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="record")
    data = models.JSONField()

    def __str__(self) -> str:
        return str(self.game)


class Revision(models.Model):
    """Rises with every change to a family's ledger, so that what is derived from it can be cached."""

    family = models.OneToOneField(Family, models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.number)
