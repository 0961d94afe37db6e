from django.db import models

from accounts.models import FamilyOwned, Player
from games import catalog
from games.tables.models import Table


class Puzzle(FamilyOwned):
    """It lasts through the day after its own, for those who were at it at midnight."""

    kind = models.CharField(max_length=16, choices=catalog.table_choices)
    day = models.DateField()  # in the family's time zone
    record = models.JSONField()  # up to where the puzzle begins. The solution is stored nowhere.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["family", "day", "kind"], name="one_puzzle_a_day")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.day}"


class Attempt(models.Model):
    """The table at which its host tries a puzzle. That it is finished means that the puzzle is solved."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="attempt")

    def __str__(self) -> str:
        return str(self.puzzle)


class Streak(models.Model):
    """Days in a row on which a player solved a puzzle: all that is left of those that have been cleared away."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="streaks")
    first_day = models.DateField()
    last_day = models.DateField()

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"
