"""What the home page shows a player, gathered from the other apps."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from accounts.models import Player
from games.ledger.models import Game, Participant, Source, Status
from games.ledger.queries import finished_games
from games.seasons.models import Placing, Season
from games.seasons.queries.tables import season_of, top
from games.tables.models import Table
from games.tables.queries import TableSummary, ended_unseen, tables_for
from games.tournaments.models import Match, Tournament
from games.tournaments.queries import ready_tables, unfinished_tournaments

RECENT_GAMES = 5


@dataclass(frozen=True)
class Underway:
    """Each game stands in one list only: the first that has a claim to it."""

    my_turn: list[TableSummary]
    ready: list[Match]
    tables: list[TableSummary]
    pads: list[Game]
    tournaments: list[Tournament]
    ended: list[Table]  # while the player was away

    def __bool__(self) -> bool:
        return any((self.my_turn, self.ready, self.tables, self.pads, self.tournaments, self.ended))


@dataclass(frozen=True)
class Lately:
    season: Season
    leaders: list[Placing]
    games: list[Game]


def underway(player: Player) -> Underway:
    tables = tables_for(player)
    my_turn = [each for each in tables if each.is_my_turn and not each.table.is_lesson]
    ready = [match for match in ready_tables(player) if all(match.game_id != each.table.game_id for each in my_turn)]
    called_to = {match.game_id for match in ready}
    pads = Game.visible_to(player).filter(source=Source.PAD, status=Status.OPEN).exclude(pk__in=called_to)
    return Underway(
        my_turn=my_turn,
        ready=ready,
        # A tournament's own page lists its other tables.
        tables=[each for each in tables if each not in my_turn and not (each.table.game and each.table.game.organised)],
        pads=list(_with_players(pads.filter(occasion_key="").order_by("-started_at"))),
        tournaments=list(unfinished_tournaments(player)),
        ended=ended_unseen(player),
    )


def lately(member: Player) -> Lately:
    games = _with_players(finished_games(member.family).reverse())[:RECENT_GAMES]
    return Lately(season_of(member.family), top(member.family), list(games))


def own_games(guest: Player) -> list[Game]:
    """The latest games that a guest took part in."""
    games = finished_games(guest.family).filter(participants__player=guest).reverse()
    return list(_with_players(games)[:RECENT_GAMES])


def _with_players(games: QuerySet[Game]) -> QuerySet[Game]:
    seated = Participant.objects.filter(removed=False).select_related("player")
    return games.prefetch_related(Prefetch("participants", seated))
