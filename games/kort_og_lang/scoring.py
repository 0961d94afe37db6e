"""Kort og lang in the ledger. Each round has a contract, and costs each player the cards left in their hand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from django.db.models import Avg, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.bots.kort_og_lang.length import likely_turns
from games.kort_og_lang.editor import KortOgLangEditor
from games.kort_og_lang.house_rules import KortOgLangRulesForm, rules_of
from games.kort_og_lang.wording import STANDARD_RULES, contract_name, kinds_of_card, reason
from games.ledger.handicaps import Handicaps
from games.ledger.house_rules import Obstacle, Preset, for_all_seats
from games.ledger.models import Game, Participant, Score
from games.ledger.pad import Pad
from games.ledger.queries.players import Career
from games.ledger.queries.records import COMEBACK, LOWEST, MARGIN, WORST_ROUND, Category
from games.ledger.questions import Question, odd
from games.ledger.score_sheet import Cell, Row, ScoreSheet
from games.ledger.scoring_side import Scoring
from games.ledger.sums import Mark
from games.rules.kort_og_lang import KORT_OG_LANG, obstacles
from games.rules.kort_og_lang.contracts import Terms
from games.rules.kort_og_lang.options import MAX_FIFTHS, Options, after_fifths, read_any_table
from games.rules.kort_og_lang.ready_sets import READY_SETS
from games.rules.kort_og_lang.state import View
from games.rules.reading import Json

SECONDS_A_RUMMY_TURN = 15  # a guess at a family's pace
CONTRACT_GAMES = 100
READY_NAMES = {
    "tress": _("Tress (Norwegian)"),
    "contract-rummy": _("Contract Rummy"),
    "shanghai": _("Shanghai"),
    "triss-och-stege": _("Triss och stege (Swedish)"),
}


class KortOgLangPad(Pad):
    keypad_template = "kort_og_lang/keypad.html"
    tv_template = "kort_og_lang/pad_tv.html"

    def next_terms(self) -> Terms:
        return rules_of(self.sheet.game.options).contract(self.deals_left[0].row.label)

    def card_keys(self) -> list[tuple[str, int]]:
        rules = rules_of(self.sheet.game.options)
        return [(card, rules.cost(card)) for card in kinds_of_card(rules)]


class Fifths(Handicaps):
    most = MAX_FIFTHS
    explanation = _("So many fifths are taken off the player's points in each round, and the result is rounded down.")
    changes_scores = True

    def mark(self, level: int) -> str:
        return f"−{level}/5"

    def words(self, level: int) -> str:
        return ngettext("%(count)d fifth off the points", "%(count)d fifths off the points", level) % {"count": level}

    def score(self, points: int, level: int) -> int:
        return after_fifths(points, level)

    def fewest_points(self, score: int, level: int) -> int:
        return ceil(5 * score / (5 - level))

    def points(self, view: View) -> Sequence[int]:
        return view.counted

    def level_to_catch_up(self, level: int, own: float, others: float) -> int:
        """The level that would have brought the player nearest to the others."""
        return max(level, round(5 - (5 - level) * others / own)) if own > 0 else level


class ContractForm(NamedTuple):
    number: int
    average: float
    others: float  # the average of everyone else in the same games
    rules: Options = STANDARD_RULES

    @property
    def name(self) -> str:
        return contract_name(self.number, self.rules)

    @property
    def edge(self) -> float:
        return self.average - self.others


def _with_knocks(sheet: ScoreSheet, value: int) -> list[Participant]:
    return [seat for seat in sheet.participants if seat.counts.get("knocks") == value]


class KortOgLangScoring(Scoring):
    players = KORT_OG_LANG.players
    lowest_wins = KORT_OG_LANG.lowest_wins
    out_score = 0  # a hand that costs nothing is empty
    comes_first = True
    award = _("Best at kort og lang")
    paper_sheet = "kort_og_lang/paper_sheet.html"
    rules_form = KortOgLangRulesForm
    rule_set_form = KortOgLangEditor
    ready_sets = {key: Preset(name, READY_SETS[key]) for key, name in READY_NAMES.items()}
    handicaps = Fifths()
    pad_class = KortOgLangPad
    player_template = "kort_og_lang/player.html"
    contract_games = CONTRACT_GAMES
    records = (
        LOWEST,
        WORST_ROUND,
        COMEBACK,
        MARGIN,
        Category("most_knocks", _("Most knocks"), _("In one game played live"), "knock", _with_knocks),
    )

    def house_rules(self, players: int, options: Json) -> Json:
        """Too few cards is an `obstacle` to beginning. It must not stop a score from being kept."""
        return read_any_table(options, players).to_json()

    def form_defaults(self) -> Json:
        return super().form_defaults() | {"decks": ""}

    def departures(self, players: int, options: Json) -> Json:
        """The standard number of decks follows the players, which would split the records of a rule set in two."""
        decks = {"decks": options["decks"]} if "contracts" in options else {}
        return super().departures(players, options) | decks

    def lengths(self, options: Json) -> list[Preset]:
        """A short game samples the contracts from first to last."""
        last = len(rules_of(options).contracts)
        early, late = (last + 2) // 3, (last + 2) // 2
        two, four = [1, max(early, 2)], [1, early, late, last]
        return [
            *([Preset(_("Two rounds"), {"rounds": two})] if last > len(two) else []),
            *([Preset(_("Four rounds"), {"rounds": four})] if last > len(four) else []),
            Preset(_("Full game"), {"rounds": list(range(1, last + 1))}),
        ]

    def obstacle(self, players: int, options: Json) -> Obstacle | None:
        options = for_all_seats(options)
        found = obstacles.obstacle(players, options)
        if found is None:
            return None
        more_decks = Preset(_("Play with %(decks)s decks") % {"decks": found.decks}, {"decks": found.decks})
        return Obstacle(reason(found, read_any_table(options, players), players), more_decks if found.decks else None)

    def rounds(self, options: Json) -> list[int]:
        return list(options.get("rounds", []))

    def round_name(self, options: Json, number: int) -> str:
        return contract_name(number, rules_of(options))

    def cards_dealt(self, options: Json, number: int) -> int:
        return rules_of(options).contract(number).deal

    def round_remark(self, options: Json, number: int) -> str:
        return str(_("all at once")) if rules_of(options).contract(number).all_at_once else ""

    def likely_seconds(self, options: Json, players: int) -> float:
        return likely_turns(read_any_table(for_all_seats(options), players), players) * SECONDS_A_RUMMY_TURN

    def about_score(self, options: Json, row: Row, cell: Cell, mark: Mark) -> Iterator[Question]:
        words = {"name": cell.participant, "round": row.label, "score": mark.value}
        if mark.value and row.contract:
            rules = rules_of(options)
            terms, costs = rules.contract(row.contract), [rules.cost(card) for card in kinds_of_card(rules)]
            # Where nobody lays down without going out, the others hold at least what they were dealt.
            least = min(costs) * terms.deal if terms.all_at_once else min(filter(None, costs), default=0)
            if mark.value < least:
                yield odd(
                    "low",
                    _("No hand in round %(round)d costs as little as %(score)d. Is it right for %(name)s?") % words,
                )
            elif mark.value > max(costs) * max(terms.deal, terms.cards):
                yield odd(
                    "high",
                    _("%(score)d is more than the cards dealt in round %(round)d can cost. Is it right for %(name)s?")
                    % words,
                )
        others = [other for other in row.cells if other.participant != cell.participant]
        out = next((other.participant for other in others if other.mark.went_out), None)
        if out and mark.went_out:
            yield odd(
                "two out",
                _("%(other)s already went out in round %(round)d. Did %(name)s too?") % (words | {"other": out}),
            )
        completes = mark.value is not None and not row.finished and all(other.mark.filled for other in others)
        if completes and not out and not mark.went_out:
            yield odd("nobody out", _("Nobody went out in round %(round)d. Is %(score)d right for %(name)s?") % words)

    def most_counted(self, counts: Iterable[Mapping[str, int]]) -> int | None:
        return max((count.get("knocks", 0) for count in counts), default=0) or None

    def form_by_round(self, career: Career) -> list[ContractForm]:
        """Best first, against the others at the table, since a later contract costs everyone more."""
        games = [result.game_id for result in career.results if result.ruleset == career.ruleset][-CONTRACT_GAMES:]
        scores = Score.objects.filter(
            round__game__in=games, round__contract__isnull=False, participant__removed=False, superseded_by=None
        )
        own = Q(participant__player=career.player)
        averages = scores.values_list("round__contract").annotate(
            own=Avg("value", filter=own), others=Avg("value", filter=~own)
        )
        options = Game.objects.filter(pk__in=games[-1:]).values_list("options", flat=True).first() or {}
        rules = rules_of(options)
        forms = [ContractForm(n, mine, others, rules) for n, mine, others in averages if None not in (mine, others)]
        return sorted(forms, key=lambda form: (form.edge, form.number))
