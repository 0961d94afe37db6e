"""The handicaps to suggest, from how the same people have fared against each other lately."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count

from games import catalog
from games.ledger.faces import Face
from games.ledger.handicaps import Handicap, Handicaps
from games.ledger.models import Game, Status
from games.ledger.queries.history import newest_ids
from games.ledger.queries.players import placings
from games.ledger.score_sheet import ScoreSheet

RECENT = 10  # games
ENOUGH = 4  # games at one level, before another is suggested
SELDOM, MOSTLY = 0.5, 1.5  # of a fair share of the wins


class Choice(NamedTuple):
    """A seat's line where handicaps are chosen."""

    seat_id: int
    who: Face
    given: Handicap
    suggested: Handicap | None

    @property
    def options(self) -> list[Handicap]:
        kind = self.given.kind
        return [Handicap(kind, level) for level in range(catalog.scoring(kind).handicaps.most + 1)]

    @property
    def has_advice(self) -> bool:
        return self.suggested not in (None, self.given)


class Sitter(NamedTuple):
    seat_id: int
    who: Face
    player_id: int | None
    level: int


class _Meeting(NamedTuple):
    level: int
    won: bool  # against those who are here now
    fair_share: float
    total: int
    others: float  # their mean total
    most_help: int  # the highest level among them


def choices(kind: str, sitters: Sequence[Sitter]) -> list[Choice]:
    if len(sitters) < 2 or not catalog.scoring(kind).handicaps.most:
        return []
    suggested = {
        player: Handicap(kind, level)
        for player, level in suggestions(kind, [each.player_id for each in sitters if each.player_id]).items()
    }
    return [
        Choice(each.seat_id, each.who, Handicap(kind, each.level), suggested.get(each.player_id or 0))
        for each in sitters
    ]


def choices_on_pad(sheet: ScoreSheet) -> list[Choice]:
    """For those who have no score yet, until the first round is begun and then for a latecomer."""
    unscored = {seat.pk for seat in sheet.unscored}
    if not unscored or (sheet.rows and not sheet.finished_rows):
        return []
    sitters = [Sitter(seat.pk, seat.face, seat.player_id, seat.handicap) for seat in sheet.participants]
    return [choice for choice in choices(sheet.game.kind, sitters) if choice.seat_id in unscored]


def suggestions(kind: str, player_ids: Sequence[int]) -> dict[int, int]:
    """A level for each of the players who has met the others often enough, or had a handicap last time."""
    worth = catalog.scoring(kind).handicaps
    meetings = _meetings(kind, player_ids)
    return {player: _level(worth, own) for player, own in meetings.items() if len(own) >= ENOUGH or own[0].level}


def _meetings(kind: str, player_ids: Sequence[int]) -> dict[int, list[_Meeting]]:
    """Newest first."""
    if len(player_ids) < 2:
        return {}
    theirs = Game.objects.filter(kind=kind, status=Status.FINISHED, participants__player__in=player_ids)
    together = theirs.filter(with_stand_in=False).annotate(met=Count("participants")).filter(met__gt=1)
    # Enough that those who play less often than the others are among them.
    games: dict[int, dict[int, tuple[int, int, int]]] = {pk: {} for pk in newest_ids(together)[: 4 * RECENT]}
    results = placings().filter(game__in=list(games), player__in=player_ids, total__isnull=False)
    for game, player, *result in results.values_list("game", "player", "handicap", "place", "total"):
        games[game][player] = tuple(result)  # type: ignore[assignment]
    meetings = defaultdict(list)
    for seats in games.values():
        for player, (level, place, total) in seats.items():
            if others := [result for other, result in seats.items() if other != player]:
                levels, places, totals = zip(*others, strict=True)
                won = place <= min(places)
                meetings[player].append(_Meeting(level, won, 1 / len(seats), total, fmean(totals), max(levels)))
    return meetings


def _level(worth: Handicaps, meetings: Sequence[_Meeting]) -> int:
    level = meetings[0].level
    since = list(takewhile(lambda each: each.level == level, meetings[:RECENT]))
    if len(since) < ENOUGH:
        return level
    share = sum(each.won for each in since) / sum(each.fair_share for each in since)
    if share > MOSTLY:
        return max(level - 1, 0)
    # Whoever loses to a player with more help needs none of their own: that player's is stepped down.
    if share < SELDOM and level >= since[0].most_help:
        own, others = sum(each.total for each in since), sum(each.others for each in since)
        return min(worth.level_to_catch_up(level, own, others), worth.most)
    return level
