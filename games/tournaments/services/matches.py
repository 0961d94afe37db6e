"""What can happen at one table of a published round."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from config.runtime.refusal import Refused
from games.tournaments.models import Entrant, Match
from games.tournaments.queries.results import Outcome, TableResult
from games.tournaments.services import games
from games.tournaments.services.base import AlreadyDone, changing


def enter_result(match: Match, totals: Mapping[int, int], *, by: Player | None = None) -> None:
    """Finish a table on the totals from its paper sheet, by entrant id."""
    with _at(match) as table:
        if not table.takes_totals:
            raise AlreadyDone(_changed())
        games.write_totals(table, totals, by)


def correct_result(match: Match, totals: Mapping[int, int], reason: str, *, by: Player | None = None) -> None:
    with _at(match, even_if_finished=True) as table:
        if table.outcome != Outcome.PLAYED:
            raise AlreadyDone(_changed())
        games.write_totals(table, totals, by, reason)


def restart(match: Match, *, online: bool, absent: Collection[int] = (), by: Player | None = None) -> None:
    """Open the table anew, without the `absent` entrants, who get nothing. One left alone wins by walkover.

    Somebody who has left the family is always absent.
    """
    with _at(match) as table:
        if table.outcome == Outcome.PLAYED:
            raise Refused(gettext("This table has a result. Void its game in the score book to play it again."))
        games.release(table.match, by)
        for seat in table.seats:
            seat.chair.no_show = seat.entrant.pk in absent or seat.entrant.player.left_at is not None
            seat.chair.save(update_fields=["no_show"])
        table.match.online = online and table.match.round.tournament.can_be_online
        table.match.save(update_fields=["online"])
        if len(table.present) > 1:
            round, now = table.match.round, timezone.now()
            closes_at, limit = round.closes_at, round.tournament.time_limit
            if closes_at and closes_at <= now:
                closes_at = now + timedelta(minutes=limit) if limit else None
            games.open_for(round.tournament, table.match, table.players, closes_at)


def restart_without(table: TableResult, entrant: Entrant, *, by: Player | None = None) -> None:
    restart(table.match, online=table.match.online, absent={entrant.pk, *table.no_shows}, by=by)


def end_as_it_stands(match: Match, *, by: Player | None = None) -> None:
    with _at(match) as table:
        if not table.is_playing:
            raise AlreadyDone(_changed())
        if not table.is_touched:
            raise Refused(gettext("Nothing has been scored at this table, so there is nothing to rank."))
        games.end_early(table.match, by)


def abandon(match: Match, *, by: Player | None = None) -> None:
    """The round then waits until the table is played again or its points are shared."""
    with _at(match) as table:
        if not table.is_playing:
            raise AlreadyDone(_changed())
        games.abandon(table.match, by)


def share_points(match: Match, *, by: Player | None = None) -> None:
    """Settle a table that will never be finished: everybody at it counts as level."""
    with _at(match, even_if_finished=True) as table:
        if table.is_settled:
            raise AlreadyDone(_changed())
        games.release(table.match, by)
        Match.objects.filter(pk=match.pk).update(shared=True)


@contextmanager
def _at(match: Match, *, even_if_finished: bool = False) -> Iterator[TableResult]:
    """The table, provided that it still has the game that the caller saw."""
    with changing(match.round.tournament, even_if_finished=even_if_finished) as progress:
        table = next((t for result in progress.published for t in result.tables if t.match == match), None)
        if table is None or table.match.game_id != match.game_id:
            raise AlreadyDone(_changed())
        yield table


def _changed() -> str:
    return gettext("This table was changed a moment ago. Have a look at it first.")
