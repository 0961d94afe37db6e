"""A match's game, alike for a live table and a score pad."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext

from accounts.models import Family, Player
from games.ledger.models import Game, Participant, Status
from games.ledger.services import corrections, pads, seats
from games.ledger.services.games import Occasion
from games.tables.services import ending, opening, seating
from games.tournaments import alerting
from games.tournaments.models import Chair, Entrant, Match, Tournament
from games.tournaments.queries.results import TableResult


def open_for(tournament: Tournament, match: Match, players: Sequence[Player], closes_at: datetime | None) -> None:
    match.game = open_in(tournament.family, tournament, match.online, players, closes_at)
    seat_players([match])


def open_in(
    family: Family, tournament: Tournament, online: bool, players: Sequence[Player], closes_at: datetime | None = None
) -> Game:
    kind, options = tournament.kind, tournament.options
    occasion = Occasion(tournament.name, tournament.occasion_url, closes_at, tournament.occasion_key)
    if not online:
        return pads.open_pad(family, kind, players, options=options, occasion=occasion)
    table = opening.open_started_table(
        family,
        kind,
        players,
        options=options,
        hints=tournament.hints,
        stand_ins=tournament.stand_ins,
        occasion=occasion,
    )
    assert table.game
    return table.game


def seat_players(matches: Sequence[Match]) -> None:
    """Save the matches' games, and who holds each entry in them."""
    Match.objects.bulk_update(matches, ["game"])
    holder = Subquery(Entrant.objects.filter(pk=OuterRef("entrant")).values("player"))
    Chair.objects.filter(match__in=matches).update(player=holder)
    alerting.tell_seated(matches)


def release(match: Match, by: Player | None) -> None:
    """Part the match from its game, which is abandoned if it is still on."""
    if match.game and match.game.status == Status.OPEN:
        abandon(match, by)
    match.game, match.shared = None, False
    match.save(update_fields=["game", "shared"])


def abandon(match: Match, by: Player | None) -> None:
    assert match.game
    if match.online:
        ending.abandon(match.game.table, by)
    else:
        pads.abandon_pad(match.game, by=by)


def end_early(match: Match, by: Player | None) -> None:
    assert match.game
    if match.online:
        ending.end_early(match.game.table, by)
    else:
        pads.finish_pad(match.game, by=by)


def hand_over(match: Match, seat: Participant, player: Player, by: Player | None) -> None:
    assert match.game
    assert seat.player
    reason = gettext("Substitute")
    if match.online:
        seating.substitute(match.game.table, seat.player, player, by=by, reason=reason)
    else:
        seats.replace_participant(match.game, seat.seat, player, by=by, reason=reason)
    alerting.tell_substitute(match, player)


def write_totals(table: TableResult, totals: Mapping[int, int], by: Player | None, reason: str = "") -> None:
    """Finish or correct the game. `totals` are by entrant id."""
    game = table.match.game
    assert game
    given = {seat.participant: totals.get(seat.entrant.pk) for seat in table.present}
    in_seat_order = [given.get(one) for one in game.participants.all() if not one.removed]
    enter = corrections.enter_places if game.scoring.by_places else corrections.enter_totals
    enter(game, in_seat_order, by=by, reason=reason)
