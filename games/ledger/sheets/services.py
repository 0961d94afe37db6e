"""Bringing a file's games into the ledger, and taking them out again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import timedelta
from uuid import uuid4

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Family, Player, Role
from accounts.names import fold
from accounts.services.players import add_player, free_name
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.services.corrections import void_games
from games.ledger.sheets import limits, queries
from games.ledger.sheets.models import Import
from games.ledger.sheets.reading import ReadGame
from games.ledger.sheets.reading.errors import located
from games.ledger.sheets.reading.text import name_key, tidy
from games.rules.reading import Json

# For a name's key: a player, or the role of a new one.
Matches = Mapping[str, Player | Role]
Progress = Callable[[int, int], None]
PROGRESS_SECONDS = 300


@transaction.atomic
def start_import(family: Family, name: str, content: bytes, *, by: Player | None) -> Import:
    """Keep the file while it is previewed. Drafts that were left behind make room."""
    drafts = Import.objects.filter(finished_at=None)
    drafts.filter(created_at__lt=timezone.now() - timedelta(days=1)).only("pk").delete()
    oldest = drafts.filter(family=family).order_by("-pk").values_list("pk", flat=True)[limits.DRAFTS - 1 :]
    drafts.filter(pk__in=list(oldest)).only("pk").delete()
    return Import.objects.create(family=family, name=tidy(name)[:100], content=content, author=by)


def save_answers(draft: Import, answers: Mapping[str, str]) -> None:
    draft.answers |= answers
    draft.save(update_fields=["answers"])


@transaction.atomic
def finish_import(
    draft: Import, games: Sequence[ReadGame], *, matches: Matches | None = None, progress: Progress | None = None
) -> Import:
    """Add all the games that are new, or none. A name without a match is looked up, or becomes a player."""
    family = Family.objects.select_for_update().get(pk=draft.family_id)  # one import at a time, so none adds twice
    if finished := queries.past_imports(family).filter(pk=draft.pk).first():
        return finished
    new = queries.new_games(family, games)
    players = _players(family, new, matches or {})
    ids = add_finished_games(family, _finished(family, new, players, progress), by=draft.author) if new else []
    draft.content, draft.answers, draft.finished_at = b"", {}, timezone.now()
    draft.added, draft.duplicates = len(ids), len(games) - len(ids)
    draft.matches = {queries.alias(key): player.pk for key, player in players.items()}
    draft.save()
    link = Import.games.through
    link.objects.bulk_create(link(import_id=draft.pk, game_id=pk) for pk in ids)
    return draft


@transaction.atomic
def import_games(family: Family, name: str, games: Sequence[ReadGame], *, progress: Progress | None = None) -> Import:
    """An import without a preview."""
    return finish_import(start_import(family, name, b"", by=None), games, progress=progress)


@transaction.atomic
def undo_import(done: Import, *, by: Player | None) -> int:
    """Void the import's games, and return how many. The file can then be imported afresh."""
    if not Import.objects.filter(pk=done.pk, undone_at=None).exclude(finished_at=None).update(undone_at=timezone.now()):
        return 0
    ids = list(done.games.values_list("pk", flat=True))
    return void_games(done.family, ids, by=by, reason=_("The import was undone."))


def report_progress(import_id: int, done: int, total: int) -> None:
    """An import runs in one transaction, so the database cannot tell other requests how far it has come."""
    cache.set(f"import-progress:{import_id}", {"done": done, "total": total}, PROGRESS_SECONDS)


def latest_progress(import_id: int) -> dict[str, int]:
    """Empty while the file is still being read."""
    return dict(cache.get(f"import-progress:{import_id}", {}))


def forget_progress(import_id: int) -> None:
    cache.delete(f"import-progress:{import_id}")


def _players(family: Family, games: Sequence[ReadGame], matches: Matches) -> dict[str, Player]:
    players = {}
    for key, name in queries.names_in(family, games).items():
        match = matches.get(key) or name.player or (Role.GUEST if name.guest else Role.CHILD)
        if not isinstance(match, Player):
            visible = name.text if fold(name.text) else "?"
            match = add_player(family, free_name(family, visible), role=match)
        players[key] = match
    return players


def _finished(
    family: Family, games: Sequence[ReadGame], players: dict[str, Player], progress: Progress | None
) -> Iterator[FinishedGame]:
    for done, game in enumerate(games):
        if progress and done % 250 == 0:
            progress(done, len(games))
        kind, options = _kind_and_options(family, game)
        yield FinishedGame(
            kind=kind,
            seats=_seats(game, players),
            played_on=game.day,
            year_only=game.when.year_only,
            rounds=[played.scores for played in game.rounds],
            contracts=[played.contract for played in game.rounds],
            outs=[played.out for played in game.rounds],
            totals=[seat.total for seat in game.seats],
            places=[seat.place for seat in game.seats],
            counts=[seat.counts for seat in game.seats],
            options=options,
            short=game.short,
            with_hints=game.with_hints,
            with_stand_in=game.with_stand_in,
            occasion=game.occasion,
            notes=game.notes,
            record=game.record,
            source_key=game.source_key,
            public_id=game.public_id or uuid4(),
        )


def _seats(game: ReadGame, players: dict[str, Player]) -> list[Player | str]:
    seats: list[Player | str] = []
    for seat in game.seats:
        who = seat.bot_level or players[name_key(seat.name)]
        if isinstance(who, Player) and who in seats:
            problem = _("%(one)s and %(other)s played in the same game, so they cannot both be %(player)s.")
            names = {"one": game.seats[seats.index(who)].name, "other": seat.name, "player": who.name}
            raise Refused(located(problem % names, game.where))
        seats.append(who)
    return seats


def _kind_and_options(family: Family, game: ReadGame) -> tuple[str, Json]:
    """A family's own game is added if need be, and is ranked as the file was read."""
    if game.own is None:
        return game.kind, game.options
    stored = catalog.named(family, game.own.name)
    return (stored if stored and stored.own else catalog.add(family, game.own)).id, game.own.rules | game.options
