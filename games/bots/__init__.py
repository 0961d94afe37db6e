"""Computer players. They are given a seat's view and nothing else, so they cannot cheat."""

from games.bots.players import LEVELS, choose

__all__ = ["LEVELS", "choose"]
