"""Lists of games, and what has been done to one."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Max, Min, Prefetch, QuerySet

from accounts.models import Family
from games.ledger.models import Action, Amendment, Game, Participant, Score, Source, Status

NEWEST_FIRST = (F("played_on").desc(nulls_last=True), F("ended_at").desc(nulls_last=True), F("pk").desc())
MOST_OPEN = 20


def years_of(family: Family) -> range:
    span = Game.objects.filter(family=family).aggregate(first=Min("played_on"), last=Max("played_on"))
    return range(span["first"].year, span["last"].year + 1) if span["first"] else range(0)


def newest_ids(games: QuerySet[Game]) -> "QuerySet[Game, int]":
    """Sorting ids alone keeps the last page as quick as the first."""
    return games.order_by(*NEWEST_FIRST).values_list("pk", flat=True)


def listed(ids: Iterable[int]) -> list[Game]:
    """The games with what a list shows of them: `ranked` participants, and `cut_short` amendments."""
    ranked = Participant.objects.filter(removed=False).select_related("player")
    cut_short = Amendment.objects.filter(action__in=[Action.ENDED_EARLY, Action.ABANDONED]).select_related(
        "author__player"
    )
    games = Game.objects.filter(pk__in=list(ids)).order_by(*NEWEST_FIRST)
    return list(
        games.prefetch_related(
            Prefetch("participants", ranked.order_by(F("place").asc(nulls_last=True), "seat"), to_attr="ranked"),
            Prefetch("amendments", cut_short.order_by("-pk"), to_attr="cut_short"),
        )
    )


def open_games(family: Family) -> list[Game]:
    """Pads that can be resumed, and games at their tables."""
    games = Game.objects.filter(family=family, status=Status.OPEN).order_by("-started_at")
    return listed(games.values_list("pk", flat=True)[:MOST_OPEN])


def last_players(family: Family, kind: str) -> list[int]:
    """In their seats at the family's latest pad of this game, or else of any. A tournament's tables are no guide."""
    pads = Game.objects.filter(family=family, source=Source.PAD, status=Status.FINISHED, occasion_key="")
    latest = newest_ids(pads.filter(kind=kind)).first() or newest_ids(pads).first()
    return list(Participant.objects.filter(game=latest, player__isnull=False).values_list("player", flat=True))


@dataclass(frozen=True)
class Change:
    amendment: Amendment
    undone: bool

    @property
    def scores(self) -> Iterable[tuple[str, object, object]]:
        return self.amendment.game.scoring.describe_changes(list(self.amendment.scores.all()))


def changes_to(game: Game) -> list[Change]:
    """Newest first."""
    scores = Score.objects.select_related("participant__player", "round", "supersedes").order_by("pk")
    amendments = list(
        game.amendments.select_related("author__player", "old_player__player", "new_player__player")
        .prefetch_related(Prefetch("scores", scores))
        .order_by("-pk")
    )
    undone = {amendment.undoes_id for amendment in amendments}
    return [Change(amendment, amendment.pk in undone) for amendment in amendments]
