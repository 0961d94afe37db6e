"""Two players head to head."""

from typing import NamedTuple

from django.db.models import Count, F, FilteredRelation, Q, QuerySet

from accounts.models import Player
from games.ledger.models import Game, Status


class Duel(NamedTuple):
    """How often a player finished ahead of, level with and behind a rival in one of the games."""

    kind: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def meetings(player: Player, rival: Player) -> QuerySet[Game]:
    """The games in which both were placed, joined to their seats as `own_seat` and `their_seat`."""
    games = Game.objects.filter(family_id=player.family_id, status=Status.FINISHED).annotate(
        own_seat=FilteredRelation("participants", condition=Q(participants__player=player)),
        their_seat=FilteredRelation("participants", condition=Q(participants__player=rival)),
    )
    return games.filter(own_seat__place__isnull=False, their_seat__place__isnull=False)


def duels(player: Player, rival: Player) -> list[Duel]:
    theirs = F("their_seat__place")
    counted = (
        meetings(player, rival)
        .values_list("kind")
        .annotate(
            ahead=Count("pk", filter=Q(own_seat__place__lt=theirs)),
            level=Count("pk", filter=Q(own_seat__place=theirs)),
            behind=Count("pk", filter=Q(own_seat__place__gt=theirs)),
        )
    )
    return [Duel(*row) for row in counted.order_by("-kind")]
