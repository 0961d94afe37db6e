"""What a column or a row is for. The reader proposes a role for each, and the user may overrule any."""

from django.db import models
from django.utils.translation import pgettext_lazy


class Role(models.TextChoices):
    PLAYER = "player", pgettext_lazy("role in a sheet", "Player")  # one player's scores, or a column of names
    SCORE = "score", pgettext_lazy("role in a sheet", "Score")  # of the player who is named in the row
    TOTAL = "total", pgettext_lazy("role in a sheet", "Total")
    ROUND = "round", pgettext_lazy("role in a sheet", "Round")
    DATE = "date", pgettext_lazy("role in a sheet", "Date")
    GAME = "game", pgettext_lazy("role in a sheet", "Game")
    TABLE = "table", pgettext_lazy("role in a sheet", "Table")  # whatever tells one day's games apart
    PLACE = "place", pgettext_lazy("role in a sheet", "Place")
    WINNER = "winner", pgettext_lazy("role in a sheet", "Winner")
    HEADING = "heading", pgettext_lazy("role in a sheet", "Headings")
    NOTE = "note", pgettext_lazy("role in a sheet", "Note")  # as a row, also a title or a date
    LEFT_OUT = "left-out", pgettext_lazy("role in a sheet", "Left out")


COLUMN_ROLES: list[Role] = [role for role in Role if role is not Role.HEADING]
ROW_ROLES = [Role.HEADING, Role.GAME, Role.ROUND, Role.PLAYER, Role.TOTAL, Role.NOTE, Role.LEFT_OUT]
SCORED_ROWS = (Role.GAME, Role.ROUND, Role.PLAYER)
