from dataclasses import replace

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Family, FamilyOwned, Player
from games import catalog
from games.seasons.formula import Formula

FIRST_YEAR, LAST_YEAR = 1900, 2200


class RankBy(models.TextChoices):
    POINTS = "points", pgettext_lazy("season", "Points")
    WINS = "wins", pgettext_lazy("season", "Wins")
    MEDALS = "medals", pgettext_lazy("season", "Medals")
    AVERAGE = "average", _("Points per game")
    RATING = "rating", _("Rating")


class Season(FamilyOwned):
    """A family's year. One that nobody has touched need not be stored: it has the default formula."""

    year = models.PositiveSmallIntegerField(
        _("year"), validators=[MinValueValidator(FIRST_YEAR), MaxValueValidator(LAST_YEAR)]
    )
    rank_by = models.CharField(_("rank by"), max_length=8, choices=RankBy, default=RankBy.POINTS)
    best_games = models.PositiveSmallIntegerField(
        _("count only each player's best games"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("How many. Leave it empty to count them all."),
    )
    minimum_games = models.PositiveSmallIntegerField(
        _("games needed for a place"), default=0, help_text=_("Whoever has played fewer is listed without a place.")
    )
    count_short = models.BooleanField(_("count games that were ended early"), default=True)
    count_hints = models.BooleanField(_("count games with hints"), default=True)
    count_stand_ins = models.BooleanField(_("count games with a stand-in"), default=True)
    count_handicaps = models.BooleanField(
        _("count games with handicaps"), default=True, help_text=_("They move no ratings either way.")
    )
    tournament_weight = models.DecimalField(
        _("weight of a tournament game"),
        max_digits=4,
        decimal_places=2,
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(10)],
        help_text=_("2 counts it double, and 0 leaves it out."),
    )
    closed_at = models.DateTimeField(_("closed"), null=True, editable=False)
    closed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    crowned_by_hand = models.BooleanField(default=False, editable=False)  # the champion was entered, not counted
    counting = models.JSONField(default=dict, editable=False)  # at the closing: whether each own game counted
    accepted_drift = models.CharField(max_length=64, blank=True, editable=False)  # see queries.drift
    revealed_at = models.DateTimeField(null=True, editable=False)  # when a ceremony first named the champion

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        constraints = [
            models.UniqueConstraint(
                fields=["family", "year"],
                name="one_season_per_year",
                violation_error_message=_("The family already has a season for that year."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.family} {self.year}"

    def get_absolute_url(self) -> str:
        return reverse("seasons:season", args=[self.year])

    def clean(self) -> None:
        if self.rank_by == RankBy.RATING:
            fields = ("best_games", "count_short", "count_hints", "count_stand_ins", "tournament_weight")
            changed = [name for name in fields if getattr(self, name) != getattr(Formula, name)]
            if changed:
                reason = _("A rating follows every game alike, so this cannot be combined with ranking by rating.")
                raise ValidationError(dict.fromkeys(changed, reason))

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None

    @property
    def is_over(self) -> bool:
        return self.year < timezone.localdate(timezone=self.family.zone).year

    @property
    def formula(self) -> Formula:
        return Formula(
            rank_by=str(self.rank_by),
            best_games=self.best_games,
            minimum_games=self.minimum_games,
            count_short=self.count_short,
            count_hints=self.count_hints,
            count_stand_ins=self.count_stand_ins,
            count_handicaps=self.count_handicaps,
            tournament_weight=float(self.tournament_weight),
            counting=tuple(sorted(self.counting.items())),
        )

    def formula_of(self, kind: str) -> Formula:
        """For one game's table, in which it counts whatever its switch says, or with no `kind` the overall one."""
        return replace(self.formula, counting=((kind, True),)) if kind else self.formula


class Bonus(models.Model):
    """Added to the number that the overall table is ranked by."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="bonuses")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="+", verbose_name=_("player"))
    amount = models.DecimalField(_("bonus"), max_digits=6, decimal_places=2)
    reason = models.CharField(_("reason"), max_length=200)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("bonus")
        verbose_name_plural = _("bonuses")

    def __str__(self) -> str:
        return f"{self.amount:+} ({self.reason})"


class Placing(models.Model):
    """A row of a closed season's table, as it stood at the closing."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="placings")
    kind = models.CharField(max_length=16, choices=catalog.choices, blank=True)  # blank in the overall table
    player = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    place = models.PositiveSmallIntegerField(null=True)
    score = models.FloatField()
    points = models.FloatField()
    wins = models.PositiveIntegerField()
    medals = models.IntegerField()
    games = models.PositiveIntegerField()
    counted = models.PositiveIntegerField()
    bonus = models.FloatField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.place}. {self.player}"


class Distinction(models.Model):
    """A player's share in one of a closed season's awards, as it stood at the closing."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="distinctions")
    feat = models.CharField(max_length=16)  # a key of `queries.awards.prizes()`
    player = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    count = models.IntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.feat}: {self.player}"


class Title(models.Model):
    """Athlete of the year. A season has several if they shared first place."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="titles")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="titles")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.season.year}: {self.player}"


class Surprise(models.Model):
    """A family that has one hides each year's standings from the first of December until the ceremony."""

    family = models.OneToOneField(Family, models.CASCADE, primary_key=True, related_name="+")
    since = models.PositiveSmallIntegerField()  # the first year that it hides

    def __str__(self) -> str:
        return f"{self.family} {self.since}–"


class Show(models.Model):
    """A ceremony that has begun and not ended, and how far it has come."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)  # it tells of the score book as it stood then
    moved_at = models.DateTimeField(default=timezone.now)
    step = models.PositiveSmallIntegerField(default=0)
    opens_at = models.DateTimeField(null=True)  # until then the drums roll, and the step's answer stays on the server

    def __str__(self) -> str:
        return f"{self.season}: {self.step}"

    def get_absolute_url(self) -> str:
        """The stage, which shows the ceremony and cannot steer it."""
        return reverse("seasons:stage", args=[self.season.year])
