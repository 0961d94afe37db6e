"""What a player has behind them, for the previews of a merge and a claim."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Max, Min, Q

from accounts.models import Player
from games.ledger.models import Participant, Status
from games.seasons.models import Title
from games.seasons.queries.surprise import hidden_years


@dataclass(frozen=True)
class Career:
    player: Player
    games: int
    first: date | None
    last: date | None
    titles: int


def career_of(player: Player, *merged_with: Player) -> Career:
    whose = Q(player__in=[player, *merged_with])
    played = Participant.objects.filter(whose, game__status=Status.FINISHED).aggregate(
        games=Count("pk"), first=Min("game__played_on"), last=Max("game__played_on")
    )
    titles = Title.objects.filter(whose).exclude(season__year__in=hidden_years(player.family))
    return Career(player, titles=titles.values("season").distinct().count(), **played)
