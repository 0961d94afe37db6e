from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.actor import Actor
from accounts.models import FamilyOwned, Player
from games import catalog
from games.ledger.models import Game
from games.rules.base import AnyRules
from games.tables.devices import Place
from games.tables.play import Lesson, Play

HOUR = 60 * 60
DAY = 24 * HOUR


class Stage(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    CASUAL = "casual", _("Casual")
    NORMAL = "normal", _("Normal")
    STRONG = "strong", _("Strong")


class Pace(models.IntegerChoices):
    """Milliseconds between a computer player's steps."""

    SLOW = 2200, _("Slow")
    STEADY = 1100, _("Steady")
    QUICK = 400, _("Quick")


PRACTICE = models.Q(is_lesson=True) | models.Q(is_puzzle=True)  # `Table.is_practice`, for a query


class Table(FamilyOwned):
    """A live game. Its moves are the truth; `state` is what they add up to."""

    kind = models.CharField(max_length=16, choices=catalog.table_choices)
    options = models.JSONField(default=dict)  # as chosen, until the deal settles every rule for these players
    chosen_options = models.JSONField(default=dict)  # what `options` were before the deal, for a rematch
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="table")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    is_lesson = models.BooleanField(default=False)
    is_puzzle = models.BooleanField(default=False, db_default=False)  # one turn for the host, which nobody else may see
    start = models.JSONField(null=True, blank=True)  # a puzzle's prepared position, as a record writes it
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.LOBBY)
    opened_at = models.DateTimeField(default=timezone.now)

    # "Take your time": played over days, by people who need never be there together.
    is_unhurried = models.BooleanField(default=False, db_default=False)
    knock_window = models.PositiveSmallIntegerField(default=3)  # seconds to wait for a move out of turn
    turn_timer = models.PositiveIntegerField(default=0)  # seconds, or 0 for none
    pace = models.PositiveSmallIntegerField(choices=Pace, default=Pace.STEADY)
    hints = models.BooleanField(default=False)  # for everyone who sits down; each seat can then differ
    stand_ins = models.BooleanField(default=True)
    ordered_by_hand = models.BooleanField(default=False)  # then a newcomer sits last, however young

    version = models.PositiveIntegerField(default=0)  # rises with every change
    turn_version = models.PositiveIntegerField(default=0)  # a move chosen before this version is stale
    setup_version = models.PositiveIntegerField(default=0)  # when the seats or settings last changed
    state = models.TextField(blank=True)  # the rules' state as JSON; it holds every hidden card
    checkpoint = models.TextField(blank=True)  # the state before the steps that can still be undone
    flow = models.TextField(blank=True)  # see `games.tables.storage.memory`
    deadline = models.FloatField(null=True, blank=True)  # Unix time of the next thing that the server does unasked

    class Meta:
        indexes = [
            models.Index(fields=["deadline"], condition=models.Q(deadline__isnull=False), name="table_deadlines"),
            models.Index(fields=["family", "stage"], name="table_stages"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.pk])

    @cached_property
    def play(self) -> Play:
        return catalog.table(self.kind).play

    @property
    def rules(self) -> AnyRules:
        return self.play.rules

    @property
    def lesson(self) -> Lesson | None:
        return self.play.lesson if self.is_lesson else None

    @property
    def is_practice(self) -> bool:
        """Not a real game: it reaches no ledger, and is news to nobody."""
        return self.is_lesson or self.is_puzzle

    @property
    def has_hints(self) -> bool:
        return catalog.table(self.kind).screen.hints is not None

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.ABANDONED)

    def is_hosted_by(self, actor: Actor) -> bool:
        """Any adult may do what the host may."""
        return actor.is_adult or self.host_id == actor.player.pk

    @classmethod
    def visible_to(cls, player: Player) -> models.QuerySet[Self]:
        return super().visible_to(player).filter(models.Q(is_puzzle=False) | models.Q(host=player))

    @classmethod
    def shown_to_guest(cls, guest: Player) -> models.Q:
        return models.Q(pk__in=guest.seats.values("table")) | models.Q(game__in=Game.visible_to(guest))


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="seats")
    bot_level = models.CharField(max_length=8, choices=Level, blank=True)  # set for a computer player
    # Set when the seat is played on someone else's device.
    holder = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    device = models.CharField(max_length=32, blank=True)  # see `games.tables.devices`
    hints = models.BooleanField(default=False)
    handicap = models.PositiveSmallIntegerField(default=0, db_default=0)  # the deal puts it among the table's `options`
    # At an unhurried table, the version up to which its player has been shown what happened.
    seen_version = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.player.name if self.player else self.get_bot_level_display()

    @property
    def is_deserted(self) -> bool:
        """Its player has been removed from the family, or has deleted their account."""
        return self.player is not None and self.player.left_at is not None

    @property
    def can_go_home(self) -> bool:
        """It is played on a device that is not its player's, who could sign in on their own."""
        return bool((self.holder_id or self.place.is_shared) and self.player and self.player.signs_in)

    @property
    def place(self) -> Place:
        return Place(self.holder_id or self.player_id, self.device)

    @place.setter
    def place(self, place: Place) -> None:
        self.holder_id = None if place.holder_id == self.player_id else place.holder_id
        self.device = place.device


class StoredMove(models.Model):
    """A move in the record format. The moves of one gesture share a version and are undone together."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()
    data = models.JSONField()
    withdrawn = models.BooleanField(default=False)
    events = models.JSONField(null=True, blank=True)  # the gesture's lines in the log, kept with its first move

    class Meta:
        ordering = ["version", "pk"]
        indexes = [models.Index(fields=["table", "version"], name="moves_in_order")]

    def __str__(self) -> str:
        return f"{self.data['move']} at version {self.version}"


class Review(models.Model):
    """What the coach has found in a finished game so far; see `games.tables.replays.review`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    position = models.PositiveIntegerField(default=0)  # how many of the record's moves it has been through
    chances = models.JSONField(default=list)
    due = models.FloatField(null=True, default=0)  # Unix time from which the next step may be taken; None when done
    failures = models.PositiveIntegerField(default=0)  # in a row

    class Meta:
        indexes = [models.Index(fields=["due"], condition=models.Q(due__isnull=False), name="reviews_due")]

    def __str__(self) -> str:
        return str(self.game)

    @property
    def is_done(self) -> bool:
        return self.due is None

    @property
    def is_stuck(self) -> bool:
        return self.failures >= 3
