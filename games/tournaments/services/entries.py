"""Who is in the field: entries, late ones too, withdrawals and substitutes."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from accounts.models import Family, Player, Role
from accounts.names import fold
from accounts.services.players import add_player
from config.runtime.refusal import Refused
from games.tournaments.models import Chair, Entrant, Tournament
from games.tournaments.queries import Progress
from games.tournaments.seating import MAX_PLAYERS
from games.tournaments.services import games, matches
from games.tournaments.services.base import AlreadyDone, changed_meanwhile, changing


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
        new = [player for player in dict.fromkeys(players) if progress.may_enter(player.pk)]
        if new:
            _require_own(tournament, new)
            require_room(progress, len(new))
        added = [progress.entry_of(player.pk) or Entrant(tournament=tournament, player=player) for player in new]
        for entry in added:
            entry.withdrawn = False
            entry.save()
        return added


@transaction.atomic
def enter_with_names(tournament: Tournament, players: Sequence[Player], names: Sequence[str]) -> list[Entrant]:
    return enter(tournament, [*players, *players_named(tournament.family, names)])


def withdraw(entrant: Entrant) -> None:
    """Their results stand, and they are left out of later draws until they are let back in."""
    with changing(entrant.tournament):
        Entrant.objects.filter(pk=entrant.pk).update(withdrawn=True)


def withdraw_oneself(entrant: Entrant, *, leaving_game: int | None = None) -> bool:
    """Returns whether the game with that id started again without them. Only an organiser throws in a scored one."""
    with changing(entrant.tournament) as progress:
        if entrant.pk in progress.withdrawn_ids:
            raise AlreadyDone(gettext("You have withdrawn."))
        withdraw(entrant)
        table = progress.open_table_of(entrant)
        if table is None or table.match.game_id != leaving_game or table.is_touched:
            return False
        matches.restart_without(table, entrant, by=entrant.player)
        return True


def rejoin(entrant: Entrant) -> None:
    with changing(entrant.tournament) as progress:
        entry = _as_it_is(progress, entrant)
        _require_own(entrant.tournament, [entry.player])
        if entry.withdrawn and entry.pk not in progress.seated_ids:
            require_room(progress)
        if len(progress.active) >= MAX_PLAYERS:
            raise Refused(gettext("A tournament has room for %(most)d entrants.") % {"most": MAX_PLAYERS})
        Entrant.objects.filter(pk=entrant.pk).update(withdrawn=False)


def strike_off(entrant: Entrant) -> None:
    """Delete the entry of somebody who is out and never had a table, and any draft that seats them."""
    with changing(entrant.tournament) as progress:
        entry = _as_it_is(progress, entrant)
        if entry.is_active or entry.pk in progress.seated_ids:
            raise Refused(gettext("Only somebody who has withdrawn without playing can be taken off the list."))
        if progress.draft and entry.pk in progress.draft.seats:
            progress.draft.round.delete()
        entry.delete()


def substitute(entrant: Entrant, player: Player, *, by: Player | None = None) -> None:
    """The player takes over the entry with its points, and its seat if a game is on. Finished games stay as played."""
    with changing(entrant.tournament) as progress:
        _require_own(entrant.tournament, [player])
        entry, own_entry = _as_it_is(progress, entrant), progress.entry_of(player.pk)
        if own_entry == entry or not progress.may_enter(player.pk):
            raise AlreadyDone(gettext("%(name)s is already in the tournament.") % {"name": player.name})
        if own_entry:
            strike_off(own_entry)
        for result in progress.unsettled:
            for table in result.unsettled:
                for seat in table.present:
                    if table.is_playing and seat.entrant == entry and seat.participant:
                        games.hand_over(table.match, seat.participant, player, by)
                        Chair.objects.filter(pk=seat.chair.pk).update(player=player)
        first = entry.replaced or entry.player
        entry.player, entry.replaced, entry.withdrawn = player, None if first == player else first, False
        entry.save()
        entrant.tournament.rounds.filter(published_at=None).update(version=F("version") + 1)


def _as_it_is(progress: Progress, entrant: Entrant) -> Entrant:
    if entrant.pk not in progress.entrants:
        raise changed_meanwhile()
    return progress.entrants[entrant.pk]


def _require_own(tournament: Tournament, players: Sequence[Player]) -> None:
    for player in players:
        if player.family_id != tournament.family_id or player.left_at:
            raise Refused(gettext("Only the hosting family's players and guests can enter."))
