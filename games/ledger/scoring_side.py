"""What the ledger asks of a game. `options` are its house rules, with every default filled in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.ledger.forms.corrections import ScoresForm
from games.ledger.forms.pad import EntryForm, ScoreForm
from games.ledger.handicaps import Handicaps
from games.ledger.house_rules import HouseRulesForm, Obstacle, Preset
from games.ledger.models import Score
from games.ledger.pad import Pad
from games.ledger.queries.players import Career
from games.ledger.queries.records import COMEBACK, MARGIN, Category, PlayerRecord
from games.ledger.questions import Question
from games.ledger.rule_sets.forms import RuleSetForm
from games.ledger.score_sheet import TOTAL, Cell, Row, ScoreSheet, entered
from games.ledger.sums import MAX_SCORE, Mark
from games.rules.reading import Json, Node

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from accounts.models import Family

SECONDS_A_ROUND = 300


class Scoring:
    """A plain game: each player gets a number in each round. A game overrides what differs."""

    players = range(2, 9)
    lowest_wins = False
    by_places = False  # whether a result is a place for each player, with no rounds or totals
    below_zero = False  # whether a score under nought is ordinary, so that keypads need a minus
    round_count = 0  # with none, the game goes on to its `target`, or until the players stop
    round_heading = _("Round")
    out_score: int | None = None  # a round's score that marks its player as the one who went out
    comes_first = False  # whether pages that offer a choice of games open on this one
    rules_form = HouseRulesForm
    presets: Sequence[Preset] = ()  # the shortest first
    rule_set_form: type[RuleSetForm] | None = None  # with an editor, a family can keep several named sets of rules
    ready_sets: Mapping[str, Preset] = {}  # those that come with the site, beside the standard rules
    handicaps = Handicaps()

    # On the pad and in the score book
    pad_class = Pad
    entry_form: type[EntryForm] = ScoreForm
    scores_form = ScoresForm
    ends_mid_round = False  # whether a time limit may stop the game before the round in hand is finished
    seating_help = _("Tap them in the order they sit, clockwise from the first dealer.")
    sheet_template = "ledger/sheet.html"
    player_template = "ledger/player.html"
    average_title = _("Average total")
    shows_best_total = True
    records: Sequence[Category] = (COMEBACK, MARGIN)

    # In seasons and tournaments
    counts_medals = False  # whether a season adds the totals to its players' medals
    award: "StrOrPromise" = ""  # the title of a season's award for the most wins in this game
    paper_sheet = "admin/tournaments/sheets.html"

    def under(self, options: Json) -> "Scoring":
        """This scoring side, or another if the house rules change how the game is won."""
        return self

    def house_rules(self, players: int, options: Json) -> Json:
        """The chosen options, with the defaults filled in. Raises `Malformed`."""
        Node(options, "options").only(())
        return {}

    def form_defaults(self) -> Json:
        return self.house_rules(self.players[0], {})

    def describe_rule(self, name: str, value: str) -> str:
        """One part of a `ruleset`, if the `rules_form` has no label for it."""
        return ""

    def departures(self, players: int, options: Json) -> Json:
        """The options that differ from the standard. Games share a record book when these are equal."""
        standard = self.house_rules(players, {})
        return {name: value for name, value in options.items() if value != standard.get(name)}

    def lengths(self, options: Json) -> Sequence[Preset]:
        """The presets that suit these house rules."""
        return self.presets

    def obstacle(self, players: int, options: Json) -> Obstacle | None:
        """What keeps so many from playing by the chosen options."""
        return None

    def rounds(self, options: Json) -> Sequence[int]:
        """The number that each round goes by, in the order played. `Round.contract` keeps it."""
        return range(1, self.round_count + 1)

    def round_name(self, options: Json, number: int) -> str:
        """`number` is one of `rounds`."""
        return ""

    def round_title(self, row: Row) -> str:
        """What the keypad calls the round, after the player's name."""
        return gettext("round %(number)s") % {"number": row.label}

    def cards_dealt(self, options: Json, number: int) -> int | None:
        """How many each player gets in the round, where the dealer needs telling."""
        return None

    def round_remark(self, options: Json, number: int) -> str:
        """What sets the round apart, for those who play it with real cards."""
        return ""

    def who_went_out(self, scores: Sequence[int | None]) -> int | None:
        """The seat that alone has the `out_score` in a round."""
        out = self.out_score
        return scores.index(out) if out is not None and scores.count(out) == 1 else None

    def target(self, options: Json) -> int | None:
        """The total that ends the game, if one does."""
        return None

    def highest_total(self, options: Json) -> int:
        return MAX_SCORE

    def result_field(self, options: Json, label: str, initial: int | None) -> forms.Field:
        """Takes one player's total from a paper sheet, or their place if the game is `by_places`."""
        highest = self.highest_total(options)
        lowest = -highest if self.below_zero else 0
        return forms.IntegerField(label=label, min_value=lowest, max_value=highest, initial=initial)

    def totals_help(self) -> str:
        if self.lowest_wins:
            return gettext("Each player's total from the score sheet. The lowest wins.")
        return gettext("Each player's total from the score sheet. The highest wins.")

    def likely_seconds(self, options: Json, players: int) -> float:
        return SECONDS_A_ROUND * (len(self.rounds(options)) or players)

    def open_rounds(self, sheet: ScoreSheet) -> range:
        """Those in which the pad takes a score for each player. Without a fixed count, it offers one more."""
        count = len(self.rounds(sheet.game.options)) or sheet.last_number + (not sheet.played_out)
        return range(1, count + 1)

    def about_score(self, options: Json, row: Row, cell: Cell, mark: Mark) -> Iterable[Question]:
        """What is odd about writing the mark in the cell."""
        return ()

    def about_totals(self, options: Json, totals: list[int]) -> str:
        return ""

    def describe_changes(self, scores: Sequence[Score]) -> Iterator[tuple[str, object, object]]:
        """A correction's entries: what each is about, what stood there, and what does now."""
        for score in scores:
            if score.round:
                line = gettext("round %(number)s") % {"number": score.round.contract or score.round.number}
            else:
                line = (gettext("Total") if score.entry == TOTAL else pgettext("rank", "Place")).lower()
            yield f"{score.participant}, {line}", entered(score.supersedes), entered(score)

    def most_counted(self, counts: Iterable[Mapping[str, int]]) -> int | None:
        """What the players' `Participant.counts` bring to the record book."""
        return None

    def player_records(self, family: "Family", kind: str) -> Sequence[PlayerRecord]:
        """Records that no single game sets."""
        return ()

    def form_by_round(self, career: Career) -> Sequence[object]:
        """For `player_template` to show."""
        return ()
