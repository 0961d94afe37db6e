"""Everything that the site holds about one person, and nothing about anyone else."""

import json
from collections import defaultdict
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count

from accounts import queries
from accounts.models import Event, Player, User
from config.runtime.jobs import compute_anywhere
from games import catalog
from games.alerts import queries as alerts
from games.ledger.models import Amendment, Game, Participant, Round, Score
from games.ledger.models.game import STAGED, WITH_PLACES
from games.ledger.queries import sheets_of
from games.puzzles import queries as puzzles
from games.seasons.models import Bonus, Placing

MANY_GAMES = 2000  # more are read aside


def file_of(user: User) -> bytes:
    if Participant.objects.filter(player__user=user).count() > MANY_GAMES:
        return compute_anywhere(_file, user)
    return _file(user)


def _file(user: User) -> bytes:
    return json.dumps(data_of(user), cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode()


def data_of(user: User) -> dict[str, Any]:
    return {
        "format": "kortkveld-person/1",
        "account": {
            "username": user.username,
            "email": user.email,
            "language": user.language,
            "created": user.date_joined,
            "last_sign_in": user.last_login,
        },
        "devices": [{"name": device.label, "last_used": device.last_used_at} for device in queries.devices_of(user)],
        "alerts": alerts.data_of(user),
        "players": [_player(player) for player in user.players.select_related("family").order_by("pk")],
    }


def _player(player: Player) -> dict[str, Any]:
    amendments = Amendment.objects.filter(author__player=player).exclude(reason="")
    placings = Placing.objects.filter(player=player).values_list("season__year", "kind", "place", "score")
    bonuses = Bonus.objects.filter(player=player).values_list("season__year", "amount", "reason")
    return {
        "family": player.family.name,
        "name": player.name,
        "avatar": player.avatar,
        "colour": player.colour,
        "birth_date": player.birth_date,
        "role": player.role,
        "organiser": player.is_organiser,
        "left": player.left_at,
        "changes": list(
            Event.objects.filter(player=player).order_by("pk").values("change", "former_name", "created_at")
        ),
        "games": _games(player),
        "corrections": list(amendments.values("action", "reason", "created_at")),
        "messages": list(player.messages.values("text", "sent_at")),
        "tournaments": list(player.entries.values_list("tournament__name", flat=True)),
        "seasons": [
            {"year": year, "game": kind and catalog.get(kind).key, "place": place, "score": score}
            for year, kind, place, score in placings
        ],
        "bonuses": [dict(zip(("year", "amount", "reason"), row, strict=True)) for row in bonuses],
        "puzzles": puzzles.data_of(player),
        "titles": list(player.titles.values_list("season__year", flat=True)),
    }


def _games(player: Player) -> list[dict[str, Any]]:
    """There may be a hundred thousand, so they are read as plain values."""
    own = player.participations.exclude(game__status=STAGED).order_by("game__started_at", "game")
    seats = list(
        own.values_list(
            "game", "game__public_id", "game__kind", "game__played_on", "game__status", "total", "place", "counts"
        )
    )
    columns = Participant.objects.filter(game__in=own.values("game"), removed=False)
    sizes, rounds = dict(columns.values_list("game").annotate(Count("pk"))), _rounds(player)
    return [
        {
            "id": public_id,
            "game": catalog.get(kind).key,
            "date": day,
            "status": status,
            "players": sizes.get(game, 0),
            "rounds": rounds.get(game, []),
            "total": total,
            "place": place if status in WITH_PLACES else None,
            "counts": counts,
        }
        for game, public_id, kind, day, status, total, place, counts in seats
    ]


def _rounds(player: Player) -> dict[int, list[int | None]]:
    """By game: the player's score in each round that was begun."""
    entries = Score.objects.filter(participant__player=player, round__isnull=False).order_by("pk")
    standing: dict[int, dict[int, int | None]] = defaultdict(dict)
    for game, number, value in entries.values_list("participant__game", "round__number", "value").iterator():
        standing[game][number] = value
    rounds = {game: [values[number] for number in sorted(values)] for game, values in standing.items()}
    # Where the player has no score, only the whole sheet can tell whether the others played the round.
    counts = (
        Round.objects.filter(game__in=player.participations.values("game")).values_list("game").annotate(Count("pk"))
    )
    with_gaps = {game for game, count in counts if len(own := rounds.get(game, [])) < count or None in own}
    for sheet in sheets_of(Game.objects.in_bulk(with_gaps).values()):
        seats = [seat for seat in sheet.seats if seat.player_id == player.pk]
        rounds[sheet.game.pk] = [sheet.cell(seat, row.number).mark.value for seat in seats for row in sheet.rows]
    return rounds
