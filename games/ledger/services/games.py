"""The life of a game in the ledger, the same for live tables, the score pad and imports."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from accounts.models import Family, Player
from config import live
from games.ledger.models import Game, GameRecord, Participant, Revision, Round, Score, Status
from games.rules.reading import Json
from games.rules.registry import GAMES


@dataclass(frozen=True)
class Occasion:
    """The tournament that a game is part of. A guest who plays in one of its games may watch them all."""

    name: str
    url: str
    closes_at: datetime | None = None


@transaction.atomic
def open_game(
    family: Family,
    kind: str,
    seats: Sequence[Player | str],
    *,
    source: str,
    options: Json,
    occasion: Occasion | None = None,
) -> Game:
    """Begin a game. A seat holds a player, or the level of a computer player."""
    game = Game.objects.create(
        family=family,
        kind=kind,
        source=source,
        options=GAMES[kind].house_rules(len(seats), options),
        occasion=occasion.name if occasion else "",
        occasion_url=occasion.url if occasion else "",
        closes_at=occasion.closes_at if occasion else None,
    )
    Participant.objects.bulk_create(
        Participant(game=game, seat=seat, bot_level=who)
        if isinstance(who, str)
        else Participant(game=game, seat=seat, player=who)
        for seat, who in enumerate(seats)
    )
    ledger_changed(family.pk)
    return game


@transaction.atomic
def record_round(game: Game, number: int, scores: Sequence[int], *, contract: int | None, out: int | None) -> None:
    """Write a whole round: a score for each seat, and the seat that went out or won the medal."""
    played = Round.objects.create(game=game, number=number, contract=contract)
    Score.objects.bulk_create(
        Score(participant=participant, round=played, value=value, went_out=participant.seat == out)
        for participant, value in zip(game.participants.all(), scores, strict=True)
    )
    refresh_results(game)


@transaction.atomic
def close_game(
    game: Game,
    *,
    short: bool = False,
    ended_at: datetime | None = None,
    by: Player | None = None,
    record: Json | None = None,
    counts: Sequence[dict[str, int]] = (),
) -> None:
    """Finish a game and rank it on the rounds that it has."""
    game.short = short
    for participant, counted in zip(game.participants.all(), counts, strict=False):
        participant.counts = counted
        participant.save(update_fields=["counts"])
    _end(game, Status.FINISHED, ended_at, record)


@transaction.atomic
def abandon_game(game: Game, *, by: Player | None = None, record: Json | None = None) -> None:
    _end(game, Status.ABANDONED, None, record)


def _end(game: Game, status: str, ended_at: datetime | None, record: Json | None) -> None:
    game.status, game.ended_at = status, ended_at or timezone.now()
    game.played_on = timezone.localdate(game.ended_at, game.family.zone)
    game.save()
    if record is not None:
        GameRecord.objects.create(game=game, data=record)
    refresh_results(game)


def refresh_results(game: Game) -> None:
    participants = list(game.participants.all())
    standing = Score.objects.filter(participant__game=game, superseded_by=None)
    totals = dict(standing.values_list("participant").annotate(Sum("value")))
    ranked = sorted(totals.values(), reverse=not game.rules.lowest_wins)
    for participant in participants:
        participant.total = totals.get(participant.pk)
        participant.place = None if participant.total is None else ranked.index(participant.total) + 1
    Participant.objects.bulk_update(participants, ["total", "place"])
    ledger_changed(game.family_id)


def ledger_changed(family_id: int) -> None:
    Revision.objects.get_or_create(family_id=family_id)
    Revision.objects.filter(family_id=family_id).update(number=F("number") + 1)
    live.family_changed(family_id)
