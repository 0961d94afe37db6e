"""What a player can be proud of, for the head of their page."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum
from django.utils.translation import gettext as _

from accounts.models import Player
from games import catalog
from games.ledger.queries.players import placings
from games.seasons.models import Distinction
from games.seasons.queries.awards import prizes
from games.seasons.queries.crowns import CROWNS
from games.seasons.queries.surprise import hidden_years

RIVALS = 3


class Honour(NamedTuple):
    name: str
    icon: str
    years: list[int]


@dataclass(frozen=True)
class Achievements:
    games: int
    wins: int
    medals: int
    beaten: list[tuple[Player, int]]  # those most often left behind, and how often


def honours(player: Player) -> tuple[list[Honour], list[Honour]]:
    """From closed seasons that are no longer a surprise: the titles, and the lesser awards."""
    years: dict[str, set[int]] = defaultdict(set)  # a merge may have given them the same one twice
    told = ~Q(season__year__in=hidden_years(player.family))
    for feat, year in Distinction.objects.filter(told, player=player).values_list("feat", "season__year"):
        years[feat].add(year)
    champion = sorted(player.titles.filter(told).values_list("season__year", flat=True))
    titles = [Honour(_("Athlete of the year"), "trophy", champion)] if champion else []
    awards: list[Honour] = []
    for feat, prize in prizes().items():
        if feat in years:
            (titles if feat in CROWNS else awards).append(Honour(prize.name, prize.icon, sorted(years[feat])))
    return titles, awards


def achievements(player: Player) -> Achievements:
    """Over all the games, counted as on the rest of the page."""
    with_medals = [kind for kind, game in catalog.of(player.family).items() if game.scoring.counts_medals]
    own = placings().filter(player=player)
    figures = own.aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        medals=Sum("total", filter=Q(game__kind__in=with_medals), default=0),
    )
    ahead = own.filter(game__participants__place__gt=F("place"), game__participants__player__isnull=False)
    rivals = ahead.values(rival=F("game__participants__player")).annotate(times=Count("*")).order_by("-times", "rival")
    times = dict(rivals.values_list("rival", "times")[:RIVALS])
    players = player.family.players.in_bulk()
    return Achievements(**figures, beaten=[(players[pk], count) for pk, count in times.items()])
