"""Athlete of the Year, the Swedish medal game."""

from games.rules.athlete.game import Athlete

ATHLETE = Athlete()
