from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

from django.db.models import F, Max, Q, QuerySet

from accounts.models import Family
from games import catalog
from games.ledger.models import Action, Amendment, Game, Participant, Revision, Round, Score, Status
from games.ledger.score_sheet import ScoreSheet

if TYPE_CHECKING:
    from games.ledger.scoring_side import Scoring

BATCH = 200


def kinds_in_order(family: Family | None = None) -> list[str]:
    """The games as the score book's tabs list them. A page opens on the first."""
    games = catalog.of(family)
    return sorted(games, key=lambda kind: not games[kind].scoring.comes_first)


def kinds_among(family: Family, games: QuerySet[Game], also: str = "") -> dict[str, catalog.GameType]:
    """The site's games, and those of the family's own that are among `games`. It may have a cupboard full."""
    kinds = catalog.of(family)
    if own := [kind for kind, game in kinds.items() if game.own]:
        played = {also, *games.filter(kind__in=own).order_by().values_list("kind", flat=True).distinct()}
        return {kind: game for kind, game in kinds.items() if not game.own or kind in played}
    return kinds


def kinds_to_play(family: Family) -> list[str]:
    """The site's games, and then the family's own that are not retired, the one last played first."""
    games = catalog.of(family)
    own = [kind for kind, game in games.items() if game.own and not game.retired]
    days = dict(finished_games(family).filter(kind__in=own).order_by().values_list("kind").annotate(Max("played_on")))
    return [*kinds_in_order(), *sorted(own, key=lambda kind: days.get(kind) or date.max, reverse=True)]


def scoring_by(family_id: int, kind: str, ruleset: str) -> "Scoring":
    """The scoring side of the family's games by these house rules."""
    games = Game.objects.filter(family_id=family_id, kind=kind, ruleset=ruleset)
    return catalog.scoring(kind, games.values_list("options", flat=True).first() if ruleset else None)


def revision(family_id: int) -> int:
    """A number that rises with every change to the family's ledger."""
    return Revision.objects.filter(family_id=family_id).values_list("number", flat=True).first() or 0


def finished_games(family: Family) -> QuerySet[Game]:
    """The games that count, in the order played."""
    return finished_in([family.pk])


def finished_in(family_ids: Iterable[int]) -> QuerySet[Game]:
    games = Game.objects.filter(family__in=family_ids, status=Status.FINISHED)
    return games.order_by(F("played_on").asc(nulls_first=True), F("ended_at").asc(nulls_first=True), "pk")


def entered_again(sheet: ScoreSheet, *, since: Amendment) -> bool:
    """Whether a game that counts has this one's id or key, or was imported since with its day, players and totals."""
    game = sheet.game
    others = finished_games(game.family).exclude(pk=game.pk)
    same_key = Q(source_key=game.source_key) if game.source_key else Q()
    if others.filter(Q(public_id=game.public_id) | same_key).exists():
        return True
    later = others.filter(
        kind=game.kind, played_on=game.played_on, amendments__action=Action.ENTERED, amendments__pk__gt=since.pk
    )
    return any(_outcome(other) == _outcome(sheet) for other in sheets_of(later))


def _outcome(sheet: ScoreSheet) -> Counter[tuple[int | None, int | None]]:
    return Counter((seat.player_id, seat.total) for seat in sheet.participants)


def sheet_of(game: Game) -> ScoreSheet:
    return next(sheets_of([game]))


def sheets_of(games: Iterable[Game]) -> Iterator[ScoreSheet]:
    """Each game's sheet, in three queries for every `BATCH` games."""
    remaining = iter(games)
    while batch := list(islice(remaining, BATCH)):
        by_id = {game.pk: game for game in batch}
        ids = list(by_id)
        seats, rounds, scores = defaultdict(list), defaultdict(list), defaultdict(list)
        game_of = {}
        for seat in Participant.objects.filter(game__in=ids).select_related("player"):
            seat.game = by_id[seat.game_id]
            seats[seat.game_id].append(seat)
            game_of[seat.pk] = seat.game_id
        # By seat and not through a join, which takes PostgreSQL seconds until it has statistics on an import's rows.
        # Entries are read before rounds: their rounds are then there, even while another phone is writing.
        entries = list(Score.objects.filter(participant__in=list(game_of)).order_by("pk"))
        for played in Round.objects.filter(game__in=ids):
            rounds[played.game_id].append(played)
        for score in entries:
            scores[game_of[score.participant_id]].append(score)
        for game in batch:
            yield ScoreSheet(game, seats[game.pk], rounds[game.pk], scores[game.pk])
