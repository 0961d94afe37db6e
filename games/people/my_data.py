"""Everything that the site holds about one person, and nothing about anyone else."""

from typing import Any

from accounts import queries
from accounts.models import Event, Player, User
from games import catalog
from games.ledger.models import Amendment, Game
from games.ledger.queries import sheets_of
from games.ledger.score_sheet import ScoreSheet
from games.seasons.models import Bonus, Placing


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
        "players": [_player(player) for player in user.players.select_related("family").order_by("pk")],
    }


def _player(player: Player) -> dict[str, Any]:
    games = Game.objects.filter(participants__player=player).order_by("started_at", "pk")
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
        "games": [_game(sheet, player) for sheet in sheets_of(games.iterator())],
        "corrections": list(amendments.values("action", "reason", "created_at")),
        "tournaments": list(player.entries.values_list("tournament__name", flat=True)),
        "seasons": [
            {"year": year, "game": kind and catalog.get(kind).key, "place": place, "score": score}
            for year, kind, place, score in placings
        ],
        "bonuses": [dict(zip(("year", "amount", "reason"), row, strict=True)) for row in bonuses],
        "titles": list(player.titles.values_list("season__year", flat=True)),
    }


def _game(sheet: ScoreSheet, player: Player) -> dict[str, Any]:
    seat = next(seat for seat in sheet.seats if seat.player_id == player.pk)
    return {
        "id": sheet.game.public_id,
        "game": catalog.get(sheet.game.kind).key,
        "date": sheet.game.played_on,
        "status": sheet.game.status,
        "players": len(sheet.participants),
        "rounds": [sheet.cell(seat, row.number).mark.value for row in sheet.rows],
        "total": seat.total,
        "place": seat.place if sheet.game.gives_places else None,
        "counts": seat.counts,
    }
