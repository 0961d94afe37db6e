"""The family's record book. Each game and set of house rules has a book of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, Player
from games.ledger import scoring
from games.ledger.models import Game, Participant, Status
from games.ledger.queries.games import scoring_by, sheets_of
from games.ledger.score_sheet import ScoreSheet

PLACES = 3


def _with_total(sheet: ScoreSheet, value: int) -> list[Participant]:
    return [seat for seat in sheet.participants if seat.place and seat.total == value]


def _with_comeback(sheet: ScoreSheet, value: int) -> list[Participant]:
    gaps = scoring.comebacks(sheet.scores, sheet.results.places, lowest_wins=sheet.game.scoring.lowest_wins)
    return [sheet.participants[index] for index, gap in gaps.items() if gap == value]


def _with_round(sheet: ScoreSheet, value: int) -> list[Participant]:
    columns = zip(*sheet.scores, strict=True)
    return [seat for seat, scores in zip(sheet.participants, columns, strict=True) if value in scores]


def _winners(sheet: ScoreSheet, value: int) -> list[Participant]:
    return [seat for seat in sheet.participants if seat.place == 1]


@dataclass(frozen=True)
class Category:
    column: str  # of `Game`
    title: Promise
    meaning: Promise
    icon: str
    holders: Callable[[ScoreSheet, int], list[Participant]]
    lowest: bool = False
    whole_games: bool = True


COMEBACK = Category("comeback", _("Biggest comeback"), _("Furthest behind, and still won"), "refresh", _with_comeback)
MARGIN = Category("margin", _("Biggest win"), _("The gap to second place"), "trophy", _winners)
LOWEST = Category(
    "best_total", _("Lowest game"), _("The best total of a whole game"), "crown", _with_total, lowest=True
)
HIGHEST = Category("best_total", _("Highest game"), _("The best total of a whole game"), "crown", _with_total)
WORST_ROUND = Category(
    "worst_round", _("Worst round"), _("The dearest hand"), "warning", _with_round, whole_games=False
)


@dataclass(frozen=True)
class PlayerRecord:
    title: Promise
    icon: str
    counts: dict[Player, int]

    @property
    def best(self) -> list[tuple[Player, int]]:
        ranked = sorted(self.counts.items(), key=lambda item: (-item[1], item[0].name))
        return [(player, count) for player, count in ranked[:PLACES] if count]


@dataclass(frozen=True)
class Feat:
    value: int
    holders: list[Participant]
    game: Game


def _eligible(family: Family, kind: str) -> QuerySet[Game]:
    """What a stand-in played is nobody's record, and neither is a game with handicaps."""
    games = Game.objects.filter(family=family, kind=kind, status=Status.FINISHED)
    return games.filter(with_stand_in=False, with_handicaps=False)


def rulesets(family: Family, kind: str) -> list[str]:
    """The house rules that the family has played by, the most played first."""
    counted = _eligible(family, kind).values_list("ruleset").annotate(games=Count("pk")).order_by("-games", "ruleset")
    return [ruleset for ruleset, _games in counted]


def record_book(family: Family, kind: str, ruleset: str) -> list[tuple[Category, list[Feat]]]:
    """The best games in each category. A record that is only equalled stays with whoever set it first."""
    games, best = _eligible(family, kind).filter(ruleset=ruleset), {}
    for category in scoring_by(family.pk, kind, ruleset).records:
        column = F(category.column)
        candidates = (games.filter(short=False) if category.whole_games else games).exclude(**{category.column: None})
        ordered = candidates.order_by(
            column.asc() if category.lowest else column.desc(), F("played_on").asc(nulls_first=True), "pk"
        )
        best[category] = list(ordered.values_list("pk", category.column)[:PLACES])
    named = Game.objects.filter(pk__in={pk for rows in best.values() for pk, _value in rows})
    sheets = {sheet.game.pk: sheet for sheet in sheets_of(named)}
    return [
        (
            category,
            [
                Feat(value, [seat for seat in category.holders(sheets[pk], value) if seat.player_id], sheets[pk].game)
                for pk, value in rows
            ],
        )
        for category, rows in best.items()
    ]
