"""What is going on in a family just now. A paired TV can open these, and nothing older."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Family
from games.ledger.models import Game, Score, Source, Status
from games.seasons.queries.shows import running_show
from games.tables.models import PRACTICE, Stage, Table
from games.tables.storage.snapshot import load_memory
from games.tournaments.models import Tournament
from games.tv.choosing import Claim, Happening


class Patience(NamedTuple):
    """Minutes of quiet after which a happening no longer keeps others off the TV, and after which it is let go."""

    rests: int
    ends: int


LOBBY = Patience(10, 30)
TABLE = Patience(5, 30)
PAD = Patience(25, 60)  # a round with real cards makes no sound until it is scored
RESULT = Patience(1, 5)
ENTRIES = Patience(10, 45)
TOURNAMENT = Patience(60, 120)
WINNERS = Patience(3, 15)
REMEMBERED = timedelta(hours=2)  # no patience is longer


def happenings(family: Family) -> list[Happening]:
    since = timezone.now() - REMEMBERED
    return [*_ceremony(family), *_tournaments(family, since), *_tables(family, since), *_pads(family, since)]


def is_on(family: Family, key: str) -> bool:
    return any(each.key == key and each.claim for each in happenings(family))


def _ceremony(family: Family) -> Iterator[Happening]:
    if show := running_show(family):
        yield Happening(f"ceremony-{show.pk}", show.get_absolute_url(), Claim.CEREMONY, Claim.CEREMONY)


def _tournaments(family: Family, since: datetime) -> Iterator[Happening]:
    """One that is being planned for another day is not on."""
    now = timezone.now()
    recent = Tournament.objects.filter(Q(finished_at=None) | Q(finished_at__gt=since), family=family)
    for each in recent.annotate(latest_round=Max("rounds__published_at")):
        began = active = each.changed_at
        if each.finished_at:
            claim, hold, patience, active = Claim.RESTING, Claim.TOURNAMENT, WINNERS, each.finished_at
        elif each.latest_round:
            scores = Score.objects.filter(participant__game__occasion_key=each.occasion_key)
            claim, hold, patience, began = Claim.TOURNAMENT, Claim.TOURNAMENT, TOURNAMENT, each.latest_round
            active = max(active, scores.aggregate(at=Max("created_at"))["at"] or active)
        elif each.starts_at is None or each.starts_at < now + timedelta(hours=1):
            claim, hold, patience = Claim.LOBBY, Claim.LOBBY, ENTRIES
            active = max(active, min(each.starts_at or active, now))
        else:
            continue
        if active > since:
            people = each.entrants.filter(withdrawn=False).values_list("player", flat=True)
            yield _fading("tournament", each.pk, claim, hold, patience, people, began, active)


def _tables(family: Family, since: datetime) -> Iterator[Happening]:
    """Practice is nobody else's business, a game over days has no evening, and a tournament has its own screen."""
    waiting = Q(stage=Stage.LOBBY, opened_at__gt=since)
    played = Q(stage=Stage.PLAYING) | Q(stage=Stage.FINISHED, game__ended_at__gt=since)
    tables = Table.objects.filter(~PRACTICE, waiting | played & Q(game__occasion_key=""), family=family)
    for table in tables.filter(is_unhurried=False).select_related("game").defer("state", "checkpoint"):
        people = table.seats.values_list("player", flat=True)
        if table.game is None:
            opened = table.opened_at
            yield _fading("table", table.pk, Claim.LOBBY, Claim.LOBBY, LOBBY, people, opened, opened, view="lobby")
            continue
        flow, began = load_memory(table.flow), table.game.started_at
        claim = (Claim.RESTING, Claim.SOLO, Claim.GAME)[min(len(flow.people), 2)]
        if table.game.ended_at:
            yield _fading("table", table.pk, Claim.RESTING, claim, RESULT, people, began, table.game.ended_at)
        elif (active := datetime.fromtimestamp(flow.since, UTC)) > since:
            yield _fading("table", table.pk, claim, claim, TABLE, people, began, active)


def _pads(family: Family, since: datetime) -> Iterator[Happening]:
    just_ended = Q(status=Status.FINISHED, ended_at__range=(since, timezone.now()))
    pads = Game.objects.filter(Q(status=Status.OPEN) | just_ended, family=family, source=Source.PAD, occasion_key="")
    for game in pads.annotate(scored_at=Max("participants__scores__created_at", default=since)):
        people, began = game.participants.filter(removed=False).values_list("player", flat=True), game.started_at
        if game.status == Status.FINISHED and game.ended_at:
            yield _fading("pad", game.pk, Claim.RESTING, Claim.GAME, RESULT, people, began, game.ended_at)
        elif (active := max(began, game.scored_at)) > since:
            yield _fading("pad", game.pk, Claim.GAME, Claim.GAME, PAD, people, began, active)


def _fading(
    what: str,
    pk: int,
    claim: Claim,
    hold: Claim,
    patience: Patience,
    people: Iterable[int | None],
    began: datetime,
    active: datetime,
    view: str = "",
) -> Happening:
    """A happening with as much of its claim as its quiet has left it."""
    age, quiet = ((timezone.now() - moment).total_seconds() for moment in (began, active))
    if quiet > 60 * patience.rests:
        claim = hold = Claim.RESTING if quiet < 60 * patience.ends else Claim.NONE
    url = reverse(f"tv:{view or what}", args=[pk])
    return Happening(f"{what}-{pk}", url, claim, hold, frozenset(filter(None, people)), age, quiet)
