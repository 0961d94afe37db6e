from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext

from accounts.models import Player
from games.ledger.models import Game, Status
from games.tournaments.models.tournament import Entrant, Tournament


class Round(models.Model):
    """A draft that only organisers see, until it is published."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)  # rises when the seating changes, to refuse a stale page
    published_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    # These three hold entrants' ids.
    intended = models.JSONField(default=list, blank=True)  # the later rounds of the plan that this one came from
    excused = models.JSONField(default=list, blank=True)  # who had withdrawn when it was published
    passed_over = models.JSONField(default=list, blank=True)  # who a correction would let in, and it was let stand

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="a_round_is_drawn_once")]

    def __str__(self) -> str:
        if self.is_final:
            return pgettext("tournament", "Final")
        return pgettext("tournament", "Round %(number)d") % {"number": self.number}


class Match(models.Model):
    """One table of a round, or one bye. Its result is whatever the ledger says of its game."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    number = models.PositiveSmallIntegerField()
    online = models.BooleanField(default=False)
    is_bye = models.BooleanField(default=False)
    shared = models.BooleanField(default=False)  # it was never finished, and everybody at it counts as level
    game = models.OneToOneField(Game, models.RESTRICT, null=True, blank=True, related_name="match")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_match_per_table_number")]

    def __str__(self) -> str:
        return gettext("Bye") if self.is_bye else gettext("Table %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        """Of the live table, the score pad or the finished sheet."""
        if self.game is None:
            return self.round.tournament.get_absolute_url()
        if self.online and self.game.status == Status.OPEN:
            return reverse("tables:of_game", args=[self.game.pk])
        return self.game.get_absolute_url()


class Chair(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chairs")
    position = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="chairs")
    # Who held the entry in this table's game. They may since have handed it on, and even taken over another.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    no_show = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_entrant_per_chair")]

    def __str__(self) -> str:
        return str(self.entrant)
