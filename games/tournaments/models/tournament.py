import secrets
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import FamilyOwned, Player
from config.runtime.addresses import bare
from games import catalog
from games.ledger.queries.games import kinds_in_order
from games.ledger.scoring_side import Scoring
from games.tournaments.ranking import DEFAULT_TIE_BREAKS, Scheme
from games.tournaments.wording import SCHEMES

MIN_ENTRANTS = 3
MAX_ROUNDS = 30
MAX_MINUTES = 24 * 60
YEARS = range(1900, 2200)


def random_number() -> int:
    return secrets.randbits(31)


def default_kind() -> str:
    return kinds_in_order()[0]


def default_tie_breaks() -> list[str]:
    return [tie_break.value for tie_break in DEFAULT_TIE_BREAKS]


class Format(models.TextChoices):
    ROUNDS = "rounds", _("Fixed rounds")
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knockout")
    FINAL = "final", _("Rounds and a final table")


class Tournament(FamilyOwned):
    name = models.CharField(_("name"), max_length=100)
    starts_at = models.DateTimeField(_("starts"), null=True, blank=True)
    kind = models.CharField(_("game"), max_length=16, choices=catalog.choices, default=default_kind)
    options = models.JSONField(_("house rules"), default=dict, blank=True)
    format = models.CharField(pgettext_lazy("tournament", "format"), max_length=12, choices=Format, default="rounds")
    table_size = models.PositiveSmallIntegerField(_("players at a table"), default=4)
    round_count = models.PositiveSmallIntegerField(
        _("number of rounds"), default=3, validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUNDS)]
    )
    advance = models.PositiveSmallIntegerField(_("going on from each table"), default=2)
    final_size = models.PositiveSmallIntegerField(_("players at the final table"), default=4)
    scheme = models.CharField(
        _("points for a table"),
        max_length=8,
        choices=[(scheme.value, text.name) for scheme, text in SCHEMES.items()],
        default=Scheme.SHARE.value,
    )
    tie_breaks = models.JSONField(_("tie-breaks"), default=default_tie_breaks, blank=True)
    time_limit = models.PositiveSmallIntegerField(
        _("time limit in minutes"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_MINUTES)],
    )
    online = models.BooleanField(_("tables start out online"), default=False)
    hints = models.BooleanField(_("allow hints"), default=False)
    stand_ins = models.BooleanField(_("allow computer stand-ins"), default=False)
    entry_open = models.BooleanField(_("open for entries by link"), default=True)
    link_salt = models.PositiveIntegerField(default=random_number, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)  # of anything in it but results, which the ledger dates
    finished_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.pk])

    def get_kind_display(self) -> str:  # type: ignore[no-redef]
        """Django's own knows only the field's choices, which lack a family's own games."""
        return str(catalog.name(self.kind))

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """The field's choices lack the family's own games, so `clean` checks it instead."""
        super().clean_fields({"kind", *(exclude or ())})

    def clean(self) -> None:
        has_game = self.kind in catalog.of(self.family if self.family_id else None)
        errors = self._table_errors() if has_game else {"kind": gettext("Choose one of this family's games.")}
        if self.starts_at and self.starts_at.year not in YEARS:
            years = {"first": YEARS[0], "last": YEARS[-1]}
            errors["starts_at"] = gettext("Choose a year from %(first)d to %(last)d.") % years
        if errors:
            raise ValidationError(errors)

    def _table_errors(self) -> dict[str, str]:
        if self.table_size is None:
            return {}
        seats = self.scoring.players
        unplayable = gettext("%(game)s is played by %(fewest)d to %(most)d players at a table.") % {
            "game": self.get_kind_display(),
            "fewest": seats[0],
            "most": seats[-1],
        }
        errors = {}
        if self.table_size not in seats:
            errors["table_size"] = unplayable
        if self.format == Format.FINAL and self.final_size not in seats:
            errors["final_size"] = unplayable
        if self.online and not self.can_be_online:
            errors["online"] = gettext("%(game)s is played with real cards only.") % {"game": self.get_kind_display()}
        if self.is_knockout and self.advance not in range(1, self.table_size):
            errors["advance"] = gettext(
                "At least one must go on and at least one must go out, and a table seats only %(size)d."
            ) % {"size": self.table_size}
        return errors

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def scoring(self) -> Scoring:
        return catalog.scoring(self.kind)

    @property
    def can_be_online(self) -> bool:
        return catalog.get(self.kind).table is not None

    @property
    def summary(self) -> str:
        starts = [date_format(localtime(self.starts_at), "DATETIME_FORMAT")] if self.starts_at else []
        return " · ".join([self.get_kind_display(), self.get_format_display(), *starts])

    def takes_entries_after(self, rounds: int) -> bool:
        """Whether a round is left that a newcomer could play in."""
        return not self.finished_at and rounds < (1 if self.is_knockout else self.round_count)

    @property
    def occasion_key(self) -> str:
        """What the ledger knows its games by."""
        return f"tournament-{self.pk}"

    @property
    def occasion_url(self) -> str:
        """The address as its games store it, which is the same whoever asks."""
        return bare(self.get_absolute_url())

    @property
    def desk_url(self) -> str:
        return reverse("admin:tournaments_tournament_desk", args=[self.pk])

    @property
    def entry_key(self) -> str:
        """Derived from the site's secret, so the database alone does not give the link away."""
        return salted_hmac("tournament entry", f"{self.pk}:{self.link_salt}", algorithm="sha256").hexdigest()[:20]

    @property
    def entry_path(self) -> str:
        return bare(reverse("tournaments:enter", args=[self.pk, self.entry_key]))

    @classmethod
    def shown_to_guest(cls, guest: Player) -> models.Q:
        return models.Q(pk__in=guest.entries.values("tournament"))


class Entrant(models.Model):
    """A place in the field. A substitute takes it over, points and all."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    replaced = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    withdrawn = models.BooleanField(default=False)
    lot = models.PositiveIntegerField(default=random_number)  # the tie-break that splits everything

    class Meta:
        ordering = ["lot", "pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="a_player_enters_once")]

    def __str__(self) -> str:
        return self.player.name

    @property
    def is_active(self) -> bool:
        """Whether they are drawn. Leaving the family, or deleting the account, counts as withdrawing."""
        return not self.withdrawn and self.player.left_at is None
