"""What a game tells the replay viewer. The defaults show open hands, totals and who did what."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from config.ui.card_names import card_name
from games.rules.cards import Card
from games.rules.moves import SeatMove
from games.tables.replays.frames import Frame, Shown


class Replay:
    template = "replays/frame.html"  # extend it, and fill its blocks
    stylesheet = ""
    card_order: Sequence[Card] = ()  # without one, a hand is shown as it is held
    chances_heading = gettext_lazy("Missed chances")

    def narrate(self, frame: Frame, move: SeatMove) -> str:
        """The page puts the player's name in front, and since every hand is open nothing need be left out."""
        card = move.details().get("card")
        return gettext("plays %(card)s") % {"card": card_name(card)} if card else gettext("makes a move")

    def round_number(self, state: Any) -> int | None:
        """What the round goes by, in a game that does not simply count them."""
        return None

    def place(self, round: int, turn: int) -> str:
        """Where a chance was missed."""
        return gettext("Round %(round)s · turn %(turn)s") % {"round": round, "turn": turn}

    def piles(self, state: Any) -> Sequence[Sequence[Card]]:
        """Those that lie face up in the middle, each from the bottom."""
        return ()

    def laid(self, frame: Frame, seat: int) -> list[list[Shown]]:
        """The groups of cards that lie in front of a player."""
        return []
