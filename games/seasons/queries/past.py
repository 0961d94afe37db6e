"""The games of a year as the score book had them at an earlier moment. It is append-only, so it can be wound back."""

from collections import defaultdict
from datetime import date, datetime

from accounts.models import Family
from games.ledger.models import Amendment, Game, Participant, Score, Status
from games.ledger.score_sheet import ScoreSheet
from games.seasons.formula import PlayedGame
from games.seasons.queries.games import played_games


def played_games_at(moment: datetime, family: Family, year: int) -> list[PlayedGame]:
    """What `played_games` gave then, in the same order."""
    since: dict[int, list[Amendment]] = defaultdict(list)
    amendments = Amendment.objects.filter(game__family=family, created_at__gt=moment)
    for amendment in amendments.select_related("old_player", "new_player"):
        since[amendment.game_id].append(amendment)
    games = [game for game in played_games(family, year=year) if game.id not in since]
    for later in since.values():
        facts = later[0].before
        if facts.get("status") == Status.FINISHED and (facts["played_on"] or "").startswith(f"{year}-"):
            games.append(_wound_back(moment, later))

    # A corrected date keeps the time of day.
    ended = Game.objects.filter(pk__in=[game.id for game in games]).values_list("pk", "ended_at")
    clock = {pk: (at or moment).astimezone(family.zone).time() for pk, at in ended}
    return sorted(games, key=lambda game: (game.day, clock[game.id], game.id))


def _wound_back(moment: datetime, later: list[Amendment]) -> PlayedGame:
    game, facts = later[0].game, later[0].before
    entries = list(Score.objects.filter(participant__game=game, created_at__lte=moment).order_by("pk"))
    scored = {entry.participant_id for entry in entries}
    seats = [seat for seat in _seats_before(game, later) if seat.pk in scored]
    sheet = ScoreSheet(game, seats, game.rounds.all(), entries)
    results = zip(sheet.participants, sheet.results.places, sheet.results.totals, strict=True)
    return PlayedGame(
        id=game.pk,
        kind=game.kind,
        day=date.fromisoformat(facts["played_on"]),
        year_only=facts["year_only"],
        short=facts["short"],
        with_hints=game.with_hints,
        with_stand_in=game.with_stand_in,
        with_handicaps=game.with_handicaps,
        occasion=game.occasion,
        seats=[(seat.player_id, place, total) for seat, place, total in results if place and not seat.bot_level],
    )


def _seats_before(game: Game, later: list[Amendment]) -> list[Participant]:
    seats = {seat.pk: seat for seat in game.participants.all()}
    for amendment in reversed(later):
        old, new = amendment.old_player, amendment.new_player
        if amendment.participant_id:
            seat = seats[amendment.participant_id]
            seat.player_id, seat.removed = old.player_id if old else None, old is None
        if amendment.swapped_with_id and new:
            seats[amendment.swapped_with_id].player_id = new.player_id
    return list(seats.values())
