"""What other apps ask about tournaments."""

from django.db.models import QuerySet

from accounts.models import Family, Player
from games.ledger.models import Status
from games.tournaments.models import Match, Tournament


def tournament_of_games(family: Family) -> dict[int, int]:
    """The tournament's id for each of the family's games that counts in one, by the game's id."""
    return dict(Match.objects.filter(game__family=family).values_list("game__pk", "round__tournament"))


def ready_tables(player: Player) -> QuerySet[Match]:
    """The open tournament tables where the player has a seat."""
    seated = Match.objects.filter(game__status=Status.OPEN, game__participants__player=player)
    return seated.select_related("game", "round__tournament").order_by("round__published_at")


def unfinished_tournaments(player: Player) -> QuerySet[Tournament]:
    return Tournament.visible_to(player).filter(finished_at=None)
