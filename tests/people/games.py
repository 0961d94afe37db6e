from datetime import date

from games.ledger.models import Participant, Score
from games.ledger.services.bulk import FinishedGame, add_finished_games


def play(*players, by=None, year=2024):
    """A finished game, which the first player wins."""
    game = FinishedGame(
        kind="kort-og-lang",
        seats=players,
        played_on=date(year, 4, 1),
        rounds=[[points * seat for seat in range(len(players))] for points in (10, 25)],
        record={"players": [f"Seat {seat + 1}" for seat in range(len(players))]},
    )
    return add_finished_games(players[0].family, [game], by=by)[0]


def results():
    """Every entry and every result on the site, without who they belong to."""
    seats = Participant.objects.order_by("pk").values_list("game", "seat", "total", "place")
    return list(Score.objects.order_by("pk").values()), list(seats)
