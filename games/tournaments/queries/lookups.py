"""Questions that can be answered without reading a whole tournament."""

from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import Family, Player
from games.ledger.models import Status
from games.tournaments.models import Chair, Entrant, Match, Tournament


def tournament_of_games(family: Family) -> dict[int, int]:
    """The tournament's id for each of the family's games that counts in one, by the game's id."""
    return dict(Match.objects.filter(game__family=family).values_list("game__pk", "round__tournament"))


def ready_tables(player: Player) -> QuerySet[Match]:
    """The open tournament tables where the player has a seat."""
    seated = Match.objects.filter(game__status=Status.OPEN, game__participants__player=player)
    return seated.select_related("game", "round__tournament").order_by("round__published_at")


def unfinished_tournaments(player: Player) -> QuerySet[Tournament]:
    return Tournament.visible_to(player).filter(finished_at=None)


@dataclass(frozen=True)
class Whereabouts:
    entry: Entrant | None
    chair: Chair | None
    """In the latest published round."""
    table: Match | None
    """Where their game is on."""
    more_rounds: bool
    may_enter: bool = False
    """By themselves, for the first time or after withdrawing before they had a table."""
    may_leave_table: bool = False
    """Nothing has been scored there, so it can start again without them."""


def whereabouts(tournament: Tournament, player: Player) -> Whereabouts:
    published = tournament.rounds.exclude(published_at=None).count()
    entry = tournament.entrants.filter(player=player).first()
    chair = entry.chairs.select_related("match").filter(match__round__number=published).first() if entry else None
    tables = ready_tables(player).filter(round__tournament=tournament).prefetch_related("game__participants__player")
    table, more_rounds = tables.first(), tournament.takes_entries_after(published)
    is_new = not entry or (entry.withdrawn and not entry.chairs.filter(match__round__number__lte=published).exists())
    return Whereabouts(
        entry,
        chair,
        table,
        more_rounds,
        may_enter=is_new and player.is_member and more_rounds and tournament.entry_open,
        may_leave_table=bool(table and table.game and all(one.total is None for one in table.game.participants.all())),
    )
