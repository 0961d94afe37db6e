"""Who is in the field: entries, late ones too, withdrawals and substitutes."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext

from accounts.errors import Refused
from accounts.models import Family, Player, Role
from accounts.names import fold
from accounts.services.players import add_player
from games.tournaments.models import Entrant, Tournament
from games.tournaments.queries import Progress
from games.tournaments.seating import MAX_PLAYERS
from games.tournaments.services import games
from games.tournaments.services.base import AlreadyDone, changing


def players_named(family: Family, names: Sequence[str]) -> list[Player]:
    """The family's player of each name. A name that it does not know becomes a guest."""
    known = {fold(player.name): player for player in family.players.filter(left_at=None).order_by("-pk")}
    for name in names:
        if fold(name) not in known:
            known[fold(name)] = add_player(family, name, role=Role.GUEST)
    return [known[fold(name)] for name in names]


def require_room(progress: Progress, newcomers: int = 1) -> None:
    if not progress.takes_entries:
        raise Refused(gettext("It is too late to enter: no round is left for a newcomer to play in."))
    if len(progress.active) + newcomers > MAX_PLAYERS:
        raise Refused(gettext("A tournament has room for %(most)d entrants.") % {"most": MAX_PLAYERS})


def require_open(progress: Progress) -> None:
    """For somebody who enters by themselves. An organiser can add entrants when entry is closed."""
    if not progress.tournament.entry_open:
        raise Refused(gettext("Entry is closed."))
    require_room(progress)


def enter(tournament: Tournament, players: Sequence[Player]) -> list[Entrant]:
    """Returns those who were not in it already. A late entrant starts in the next round, with no points."""
    with changing(tournament) as progress:
        new = [player for player in dict.fromkeys(players) if not progress.entry_of(player.pk)]
        if new:
            _require_own(tournament, new)
            require_room(progress, len(new))
        return [Entrant.objects.create(tournament=tournament, player=player) for player in new]


@transaction.atomic
def enter_with_names(tournament: Tournament, players: Sequence[Player], names: Sequence[str]) -> list[Entrant]:
    return enter(tournament, [*players, *players_named(tournament.family, names)])


def withdraw(entrant: Entrant) -> None:
    """Their results stand, and they are left out of later draws. Somebody who was never drawn is just removed."""
    with changing(entrant.tournament):
        entry = Entrant.objects.filter(pk=entrant.pk)
        if entry.filter(chairs__isnull=False).exists():
            entry.update(withdrawn=True)
        else:
            entry.delete()


def rejoin(entrant: Entrant) -> None:
    with changing(entrant.tournament) as progress:
        if len(progress.active) >= MAX_PLAYERS:
            raise Refused(gettext("A tournament has room for %(most)d entrants.") % {"most": MAX_PLAYERS})
        Entrant.objects.filter(pk=entrant.pk).update(withdrawn=False)


def substitute(entrant: Entrant, player: Player, *, by: Player | None = None) -> None:
    """The player takes over the entry with its points, and its seat if a game is on. Finished games stay as played."""
    with changing(entrant.tournament) as progress:
        _require_own(entrant.tournament, [player])
        if progress.entry_of(player.pk):
            raise AlreadyDone(gettext("%(name)s is already in the tournament.") % {"name": player.name})
        entry = progress.entrants[entrant.pk]
        for result in progress.unsettled:
            for table in result.unsettled:
                for seat in table.present:
                    if table.is_playing and seat.entrant == entry and seat.participant:
                        games.hand_over(table.match, seat.participant, player, by)
        first = entry.replaced or entry.player
        entry.player, entry.replaced, entry.withdrawn = player, None if first == player else first, False
        entry.save()


def _require_own(tournament: Tournament, players: Sequence[Player]) -> None:
    for player in players:
        if player.family_id != tournament.family_id or player.left_at:
            raise Refused(gettext("Only the hosting family's players and guests can enter."))
