"""Drawing the next round as a draft, and adjusting it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from django.utils.translation import gettext

from config.runtime.refusal import Refused
from games.tournaments.models import Chair, Format, Match, Round, Tournament
from games.tournaments.queries import Progress, Step, next_step
from games.tournaments.queries.advancing import follows_cut, next_field
from games.tournaments.queries.attention import describe_step
from games.tournaments.queries.results import RoundResult
from games.tournaments.ranking import Scheme
from games.tournaments.seating import Seating, knockout_round, plan, swiss_round
from games.tournaments.seating.seat_order import share_seats
from games.tournaments.services.base import AlreadyDone, changing, require_results


@dataclass(frozen=True)
class Draw:
    tables: Seating
    byes: list[int] = field(default_factory=list)
    is_final: bool = False
    intended: list[Seating] = field(default_factory=list)


def draw_round(
    tournament: Tournament,
    number: int,
    *,
    replacing: int | None = None,
    preferred: Collection[int] = (),
    seed: int | None = None,
) -> Round:
    """Draw round `number`, in place of the draft whose id is `replacing`. `preferred` settles a tie at the cut."""
    # The search can take a second, so it runs before the lock. Should the field change meanwhile, the draft is
    # stale, like any other that an entry overtakes, and cannot be published.
    progress = Progress.of(tournament)
    _require_due(progress, number, replacing)
    coming = next_field(progress, preferred or (progress.draft.seats if progress.draft else ()))
    if coming.ties:
        raise Refused(describe_step(progress, Step.BREAK_TIE))
    draw = _draw(progress, number, coming.through, Random(seed))

    with changing(tournament) as now:
        _require_due(now, number, replacing)
        if not now.entrants.keys() >= set(coming.through):
            raise Refused(describe_step(now, Step.REDRAW))
        tournament.rounds.filter(published_at=None).delete()
        return _store(now, number, draw)


def swap_seats(round: Round, version: int, one: int, other: int) -> None:
    """Swap two entrants of a draft, given by id. A bye can be swapped too."""
    with changing(round.tournament) as progress:
        draft = require_draft(progress, round, version)
        if one == other or not {one, other} <= draft.seats.keys():
            raise Refused(gettext("Tick exactly two players to swap."))
        first, second = draft.seats[one].chair, draft.seats[other].chair
        first.entrant_id, second.entrant_id = other, one
        Chair.objects.bulk_update([first, second], ["entrant"])
        Round.objects.filter(pk=round.pk).update(version=version + 1)


def set_online(round: Round, numbers: Collection[int], version: int | None = None) -> None:
    """These tables of the draft play online, and the others with real cards."""
    with changing(round.tournament) as progress:
        require_draft(progress, round, version)
        round.matches.update(online=False)
        round.matches.filter(number__in=numbers, is_bye=False).update(online=progress.tournament.can_be_online)


def discard_draft(round: Round, version: int | None = None) -> None:
    with changing(round.tournament) as progress:
        require_draft(progress, round, version).round.delete()


def require_draft(progress: Progress, round: Round, version: int | None = None) -> RoundResult:
    """The draft, provided that it is still as the organiser saw it."""
    if any(result.round == round for result in progress.published):
        raise AlreadyDone(gettext("%(round)s is already published.") % {"round": round})
    draft = progress.draft
    if draft is None or draft.round != round or version not in (None, draft.round.version):
        raise AlreadyDone(gettext("The seating was changed a moment ago. Have a look at it first."))
    return draft


def _require_due(progress: Progress, number: int, replacing: int | None) -> None:
    draft = progress.draft.round.pk if progress.draft else None
    if number != len(progress.published) + 1 or draft != replacing:
        raise AlreadyDone(gettext("That round has already been drawn."))
    require_results(progress)
    if (step := next_step(progress)) in (Step.GATHER, Step.FINISH, Step.DONE):
        raise Refused(describe_step(progress, step))


def _draw(progress: Progress, number: int, players: list[int], random: Random) -> Draw:
    tournament, past = progress.tournament, [result.seating for result in progress.published]
    size, seed = tournament.table_size, random.getrandbits(32)
    if number == 1:
        players = random.sample(sorted(players), len(players))
    if tournament.is_knockout:
        tables, byes = knockout_round(players, size, tournament.advance, past=past)
        return Draw(tables, byes, is_final=len(tables) == 1 and not byes)
    if follows_cut(tournament, number):
        return Draw(share_seats([[players]], past)[0], is_final=True)
    if tournament.format == Format.SWISS:
        a_win = size - 1 if tournament.scheme == Scheme.BEATEN else 1
        points = {line.entrant: float(line.points) / a_win for line in progress.standings}
        return Draw(swiss_round({player: points[player] for player in players}, size, seed=seed, past=past))
    intended = progress.current.round.intended if progress.current else []
    left = tournament.round_count - number + 1
    first, *later = plan(sorted(players), size, left, seed=seed, past=past, intended=intended)
    return Draw(first, intended=later)


def _store(progress: Progress, number: int, draw: Draw) -> Round:
    tournament = progress.tournament
    round = tournament.rounds.create(number=number, is_final=draw.is_final, intended=draw.intended)
    groups = [*draw.tables, *([bye] for bye in draw.byes)]
    signs_in = {pk for pk, entrant in progress.entrants.items() if entrant.player.user_id}
    matches = Match.objects.bulk_create(
        Match(
            round=round,
            number=table_number,
            is_bye=len(group) == 1,
            online=tournament.online and len(group) > 1 and signs_in.issuperset(group),
        )
        for table_number, group in enumerate(groups, 1)
    )
    Chair.objects.bulk_create(
        Chair(match=match, position=position, entrant_id=entrant)
        for match, group in zip(matches, groups, strict=True)
        for position, entrant in enumerate(group)
    )
    return round
