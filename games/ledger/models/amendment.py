from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, Player
from games.ledger.models.game import Game, Participant


class Mention(models.Model):
    """A player as entries name them. Merging two players repoints this row, and so changes no entry."""

    family = models.ForeignKey(Family, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="mentions")

    def __str__(self) -> str:
        return self.player.name


class Action(models.TextChoices):
    ENTERED = "entered"  # written whole, as by an import
    FINISHED = "finished"
    ENDED_EARLY = "ended_early"
    ABANDONED = "abandoned"
    RESUMED = "resumed"
    SCORES = "scores"
    DATE = "date"
    PLAYERS = "players"
    VOIDED = "voided"
    RANKED = "ranked"  # the family changed how its own game is won


TITLES = {
    Action.ENTERED: _("Entered in the score book"),
    Action.FINISHED: _("Game finished"),
    Action.ENDED_EARLY: _("Ended early"),
    Action.ABANDONED: _("Abandoned"),
    Action.RESUMED: _("Resumed"),
    Action.SCORES: _("Scores corrected"),
    Action.DATE: _("Date corrected"),
    Action.PLAYERS: _("Players corrected"),
    Action.VOIDED: _("Voided"),
    Action.RANKED: _("Ranked anew"),
}


class Amendment(models.Model):
    """Something that was done to a game: by whom, when and why. Like a score, it is never changed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="amendments")
    action = models.CharField(max_length=12, choices=Action)
    # The game's `facts` on either side of the amendment.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    # When the players changed: the seat, who held it and who got it. If two swapped, the other seat too.
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, blank=True, related_name="+")
    swapped_with = models.ForeignKey(Participant, models.CASCADE, null=True, blank=True, related_name="+")
    old_player = models.ForeignKey(Mention, models.CASCADE, null=True, blank=True, related_name="+")
    new_player = models.ForeignKey(Mention, models.CASCADE, null=True, blank=True, related_name="+")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="undone_by")
    author = models.ForeignKey(Mention, models.CASCADE, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.action

    @property
    def title(self) -> str:
        return str(TITLES[Action(self.action)])

    @property
    def is_correction(self) -> bool:
        return self.action in (Action.SCORES, Action.DATE, Action.PLAYERS, Action.VOIDED)
