"""What the ledger asks of a game. `options` are its house rules, with every default filled in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.ledger.house_rules import HouseRulesForm, Preset
from games.ledger.sums import MAX_SCORE
from games.rules.reading import Json, Node

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SECONDS_A_ROUND = 300


class Scoring:
    """A plain game: each player gets a number in each round. A game overrides what differs."""

    players = range(2, 9)
    lowest_wins = False
    round_count = 0  # with none, the game goes on to its `target`, or until the players stop
    round_heading = _("Round")
    out_score: int | None = None  # a round's score that marks its player as the one who went out
    comes_first = False  # whether pages that offer a choice of games open on this one
    rules_form = HouseRulesForm
    presets: Sequence[Preset] = ()  # the shortest first

    # In seasons and tournaments
    counts_medals = False  # whether a season adds the totals to its players' medals
    award: "StrOrPromise" = ""  # the title of a season's award for the most wins in this game
    paper_sheet = "admin/tournaments/sheets.html"

    def house_rules(self, players: int, options: Json) -> Json:
        """The chosen options, with the defaults filled in. Raises `Malformed`."""
        Node(options, "options").only(())
        return {}

    def form_defaults(self) -> Json:
        return self.house_rules(self.players[0], {})

    def rounds(self, options: Json) -> Sequence[int]:
        """The number that each round goes by, in the order played. `Round.contract` keeps it."""
        return range(1, self.round_count + 1)

    def round_name(self, number: int) -> str:
        return ""

    def cards_dealt(self, number: int) -> int | None:
        """How many each player gets in the round, where the dealer needs telling."""
        return None

    def target(self, options: Json) -> int | None:
        """The total that ends the game, if one does."""
        return None

    def highest_total(self, options: Json) -> int:
        return MAX_SCORE

    def totals_help(self) -> str:
        if self.lowest_wins:
            return gettext("Each player's total from the score sheet. The lowest wins.")
        return gettext("Each player's total from the score sheet. The highest wins.")

    def likely_seconds(self, options: Json, players: int) -> float:
        return SECONDS_A_ROUND * (len(self.rounds(options)) or players)
