"""Publishing a round, and taking it back."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Family, Player
from config.runtime.jobs import steps
from config.runtime.refusal import Refused
from games.ledger.models import Game, Status
from games.ledger.models.game import STAGED
from games.ledger.queries import revision
from games.ledger.services import hidden
from games.tournaments.models import Chair, Round, Tournament
from games.tournaments.queries import Progress, Step, next_step
from games.tournaments.queries.advancing import upsets
from games.tournaments.queries.attention import describe_step
from games.tournaments.queries.results import RoundResult
from games.tournaments.services import games
from games.tournaments.services.base import (
    AlreadyDone,
    changed_meanwhile,
    changing,
    require_results,
    require_unfinished,
)
from games.tournaments.services.drawing import require_draft


def publish(round: Round, version: int | None = None, *, progress: steps.Progress | None = None) -> None:
    """Open every table of the draft and start the clock. `version` is the seating that the organiser saw."""
    stamp, now = _stamp(round.tournament), Progress.of(round.tournament)
    tournament, draft, opened = now.tournament, _ready(now, round, version), []
    as_opened = _as_opened(tournament, draft)
    with hidden.staging(tournament.family) as stage:
        for batch in steps.batches(draft.tables, progress=progress):
            with steps.step():
                opened += [games.open_in(stage, tournament, table.match.online, table.players) for table in batch]
                Game.objects.filter(family=stage).update(status=STAGED)
        while True:
            with steps.step():
                Tournament.objects.select_for_update().filter(pk=tournament.pk).first()
                if _stamp(tournament) == stamp:
                    return _show(now, draft, stage, opened)
            # Judged anew between steps, since reading a large tournament takes longer than a step may.
            stamp, now = _stamp(tournament), Progress.of(tournament)
            draft = _ready(now, round, version)
            if _as_opened(now.tournament, draft) != as_opened:
                raise changed_meanwhile()


def _show(progress: Progress, draft: RoundResult, stage: Family, opened: list[Game]) -> None:
    tournament, stored = progress.tournament, draft.round
    stored.published_at, stored.excused = timezone.now(), progress.withdrawn_ids
    if tournament.time_limit:
        stored.closes_at = stored.published_at + timedelta(minutes=tournament.time_limit)
    stored.save()
    hidden.hand_over(stage, tournament.family, status=Status.OPEN, closes_at=stored.closes_at)
    for table, game in zip(draft.tables, opened, strict=True):
        table.match.game = game
    games.seat_players([table.match for table in draft.tables])
    Tournament.objects.filter(pk=tournament.pk).update(changed_at=stored.published_at)


def _stamp(tournament: Tournament) -> object:
    """Changes with the tournament, its results, and who of its entrants has left the family."""
    stored = Tournament.objects.filter(pk=tournament.pk).values().first()
    if stored is None:
        raise changed_meanwhile()
    gone = tournament.entrants.exclude(player__left_at=None).order_by("pk").values_list("pk", flat=True)
    return stored, revision(tournament.family_id), list(gone)


def _ready(progress: Progress, round: Round, version: int | None) -> RoundResult:
    require_unfinished(progress)
    draft = require_draft(progress, round, version)
    require_results(progress)
    if (step := next_step(progress)) != Step.PUBLISH:
        raise Refused(describe_step(progress, step))
    return draft


def _as_opened(tournament: Tournament, draft: RoundResult) -> object:
    """All that goes into the games."""
    settings = tournament.name, tournament.kind, tournament.options, tournament.hints, tournament.stand_ins
    return settings, [(table.match.pk, table.match.online, table.players) for table in draft.tables]


def take_back(round: Round, *, by: Player | None = None) -> None:
    """Close the tables of the latest round, in which nothing has been scored, and make it a draft again."""
    with changing(round.tournament) as progress:
        current = require_unplayed(progress, round)
        for table in current.tables:
            games.release(table.match, by)
        round.tournament.rounds.filter(published_at=None).delete()
        Chair.objects.filter(match__round=round).update(no_show=False)
        Round.objects.filter(pk=round.pk).update(
            published_at=None, closes_at=None, excused=[], passed_over=[], version=current.round.version + 1
        )


def require_unplayed(progress: Progress, round: Round) -> RoundResult:
    current = progress.current
    if current is None or current.round != round:
        raise AlreadyDone(gettext("Only the latest published round can be taken back."))
    if not current.is_unplayed:
        raise Refused(gettext("Scores have been entered in this round, so it cannot be taken back."))
    return current


def let_stand(round: Round) -> None:
    """Accept who went on to this round despite a correction. A correction that changes more warns again."""
    with changing(round.tournament, even_if_finished=True) as progress:
        for upset in upsets(progress):
            if upset.round == round:
                Round.objects.filter(pk=round.pk).update(passed_over=upset.concerned)
