"""Kort og lang in the ledger. Each round has a contract, and costs each player the cards left in their hand."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from django.db.models import Avg, Q
from django.utils.translation import gettext_lazy as _

from games.kort_og_lang.house_rules import KortOgLangRulesForm, contract_name
from games.ledger.house_rules import Preset
from games.ledger.models import Participant, Score
from games.ledger.pad import Pad
from games.ledger.queries.players import Career
from games.ledger.queries.records import COMEBACK, LOWEST, MARGIN, WORST_ROUND, Category
from games.ledger.questions import Question, odd
from games.ledger.score_sheet import Cell, Row, ScoreSheet
from games.ledger.scoring_side import Scoring
from games.ledger.sums import Mark
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, POINTS, RANKS, SUITS, points
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.reading import Json

# The turns are averages of games between `normal` computer players. The seconds guess at a family's pace.
TURNS_A_CARD_DEALT = 1.0, 0.35  # for the table, and more for each player
SECONDS_A_RUMMY_TURN = 15
CONTRACT_GAMES = 100
CARD_KEYS = (*(rank + SUITS[index % len(SUITS)] for index, rank in enumerate(RANKS)), JOKER)


class KortOgLangPad(Pad):
    keypad_template = "kort_og_lang/keypad.html"

    def card_keys(self) -> list[tuple[str, int]]:
        return [(card, points([card], self.sheet.game.options["joker_points"])) for card in CARD_KEYS]


class ContractForm(NamedTuple):
    number: int
    average: float
    others: float  # the average of everyone else in the same games

    @property
    def name(self) -> str:
        return contract_name(self.number)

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
    presets = (
        Preset(_("Two rounds"), {"rounds": [1, 4]}),
        Preset(_("Four rounds"), {"rounds": [1, 4, 7, 12]}),
        Preset(_("Full game"), {"rounds": list(CONTRACTS)}),
    )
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
        return KORT_OG_LANG.house_rules(players, options)

    def form_defaults(self) -> Json:
        return super().form_defaults() | {"decks": ""}

    def rounds(self, options: Json) -> list[int]:
        return list(options.get("rounds", []))

    def round_name(self, options: Json, number: int) -> str:
        return contract_name(number)

    def cards_dealt(self, options: Json, number: int) -> int:
        return CONTRACTS[number].cards

    def likely_seconds(self, options: Json, players: int) -> float:
        base, more = TURNS_A_CARD_DEALT
        cards = sum(self.cards_dealt(options, number) for number in self.rounds(options))
        return cards * (base + more * players) * SECONDS_A_RUMMY_TURN

    def about_score(self, options: Json, row: Row, cell: Cell, mark: Mark) -> Iterator[Question]:
        words = {"name": cell.participant, "round": row.label, "score": mark.value}
        if mark.value and row.contract:
            costs = (*POINTS.values(), options["joker_points"])
            dealt = CONTRACTS[row.contract].cards
            # In the last round nobody lays down without going out, so the others hold at least what they were dealt.
            least = min(costs) * dealt if row.contract == ALL_AT_ONCE_ROUND else min(filter(None, costs))
            if mark.value < least:
                yield odd(
                    "low",
                    _("No hand in round %(round)d costs as little as %(score)d. Is it right for %(name)s?") % words,
                )
            elif mark.value > max(costs) * dealt:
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
        forms = [ContractForm(*row) for row in averages if None not in row]
        return sorted(forms, key=lambda form: (form.edge, form.number))
