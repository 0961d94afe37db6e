"""Telling entrants that their table is ready, whether it is on the site or has real cards."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import Player
from games.alerts import queries, services
from games.alerts.messages import Message
from games.alerts.models import Alert, Kind
from games.ledger.models import Status
from games.tournaments.models import Chair, Match


def tell_seated(matches: Sequence[Match]) -> None:
    if queries.site_can_alert():
        chairs = Chair.objects.filter(match__in=matches, match__game__isnull=False, no_show=False)
        seated = chairs.values_list("entrant__player", "match", "match__game")
        services.tell_all([Alert(player_id=who, kind=Kind.MATCH, subject=at, moment=game) for who, at, game in seated])


def tell_substitute(match: Match, player: Player) -> None:
    services.tell(player.pk, Kind.MATCH, match.pk, match.game_id or 0)


def write_match(alert: Alert) -> Message | None:
    waiting = Match.objects.filter(pk=alert.subject, game=alert.moment, game__status=Status.OPEN)
    match = waiting.filter(chairs__entrant__player=alert.player).first()
    if match is None or match.game is None:
        return None
    path = (match.game.table if match.online else match.game).get_absolute_url()
    return Message(_("Your tournament table is ready"), f"{match.round.tournament} · {match.round} · {match}", path)
