"""The life of a game in the ledger, the same for live tables and the score pad."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from django.db import transaction
from django.utils import timezone

from accounts.models import Family, Player
from config.runtime.database import plain
from games import catalog
from games.ledger.handicaps import levels_in
from games.ledger.house_rules import for_all_seats, require_playable
from games.ledger.models import Action, Entry, Game, GameRecord, Participant, Round, Score, Source, Status
from games.ledger.models.score import checksum
from games.ledger.score_sheet import ScoreSheet
from games.ledger.scoring import ruleset
from games.ledger.services.entries import amend, ledger_changed, refresh_results
from games.rules.reading import Json


@dataclass(frozen=True)
class Occasion:
    """The tournament that a game is part of. A guest who plays in one of its games may watch them all."""

    name: str
    url: str
    closes_at: datetime | None = None
    key: str = ""  # tells it from every other; without one, its address does


def seated(game: Game, seat: int, who: Player | str, handicap: int = 0) -> Participant:
    if isinstance(who, str):
        return Participant(game=game, seat=seat, bot_level=who, handicap=handicap)
    return Participant(game=game, seat=seat, player=who, handicap=handicap)


def midday(family: Family, day: date) -> datetime:
    """When a game is taken to have ended if only its day is known."""
    return datetime.combine(day, time(12), family.zone)


@transaction.atomic
def open_game(
    family: Family,
    kind: str,
    seats: Sequence[Player | str],
    *,
    source: str,
    options: Json,
    occasion: Occasion | None = None,
) -> Game:
    """Begin a game. A seat holds a player, or the level of a computer player."""
    require_playable(kind, len(seats), options)
    resolved = catalog.scoring(kind).house_rules(len(seats), options)
    levels = levels_in(resolved, len(seats))
    options, resolved = for_all_seats(options), for_all_seats(resolved)
    game = Game.objects.create(
        family=family,
        kind=kind,
        source=source,
        options=resolved,
        chosen_options=None if source == Source.LIVE else options,
        ruleset=ruleset(kind, len(seats), resolved),
        with_handicaps=any(levels),
        occasion=occasion.name if occasion else "",
        occasion_key=(occasion.key or occasion.url) if occasion else "",
        occasion_url=occasion.url if occasion else "",
        closes_at=occasion.closes_at if occasion else None,
    )
    Participant.objects.bulk_create(seated(game, seat, who, levels[seat]) for seat, who in enumerate(seats))
    ledger_changed(family.pk)
    return game


def played_sheet(game_id: int, rounds: Sequence[Sequence[int]]) -> ScoreSheet:
    """For a game in play at a table, whose scores nobody can correct. `rounds` includes any about to be recorded."""
    [game] = plain.select(Game, id=game_id)
    [game.family] = plain.select(Family, id=game.family_id)
    seats = sorted(plain.select(Participant, game_id=game.pk), key=lambda participant: participant.seat)
    return ScoreSheet.as_played(game, seats, rounds)


@transaction.atomic
def record_round(
    game: Game,
    number: int,
    scores: Sequence[int],
    *,
    contract: int | None,
    out: int | None,
    sheet: ScoreSheet | None = None,
) -> None:
    """Write a whole round: each seat's points before any handicap, and the seat that went out or won it.

    Here and in `close_game`, a `sheet` from `played_sheet` saves reading the game's entries back.
    """
    played = Round.objects.create(game=game, number=number, contract=contract)
    entries = [
        Score(
            participant_id=participant.pk,
            round_id=played.pk,
            value=value,
            went_out=participant.seat == out,
            checksum=checksum(game.public_id, participant.seat, number, Entry.SCORE, value, participant.seat == out),
        )
        for participant, value in zip(sheet.seats if sheet else game.participants.all(), scores, strict=True)
    ]
    plain.insert(entries)
    refresh_results(game, sheet)


@transaction.atomic
def close_game(
    game: Game,
    *,
    short: bool = False,
    ended_at: datetime | None = None,
    by: Player | None = None,
    record: Json | None = None,
    counts: Sequence[dict[str, int]] = (),
    sheet: ScoreSheet | None = None,
) -> None:
    """Finish a game and rank it on the rounds that it has."""
    for participant, counted in zip(sheet.seats if sheet else game.participants.all(), counts, strict=False):
        plain.update(participant, counts=counted)
    _end(game, Action.ENDED_EARLY if short else Action.FINISHED, ended_at, by, record)
    refresh_results(game, sheet)


@transaction.atomic
def abandon_game(game: Game, *, by: Player | None = None, record: Json | None = None) -> None:
    _end(game, Action.ABANDONED, None, by, record)
    refresh_results(game)


def _end(game: Game, action: str, ended_at: datetime | None, by: Player | None, record: Json | None) -> None:
    # A game that is entered afterwards has had its day from the start.
    ended_at = ended_at or (midday(game.family, game.played_on) if game.played_on else timezone.now())
    facts = {
        "ended_at": ended_at,
        "status": Status.ABANDONED if action == Action.ABANDONED else Status.FINISHED,
        "short": action == Action.ENDED_EARLY,
        "played_on": timezone.localdate(ended_at, game.family.zone),
    }
    amend(game, action, by, facts=facts)
    if record is not None:
        plain.insert([GameRecord(game=game, data=record)])


@transaction.atomic
def write_note(game: Game, text: str) -> None:
    """A note is no part of the result, so it is simply replaced."""
    game.notes = text
    game.save(update_fields=["notes"])
    ledger_changed(game.family_id)
