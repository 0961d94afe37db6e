"""Games in the score book, for tests."""

from datetime import date

from games.ledger.models import Game
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.services.pads import open_pad
from games.ledger.services.scorekeeping import enter_score
from games.ledger.sums import read_mark

DAY = date(2025, 4, 18)


def everyone(home):
    return [home.adult, home.grandma, home.child]


def finished(home, rounds=(), *, kind="kort-og-lang", seats=None, played_on=DAY, **details):
    given = FinishedGame(kind=kind, seats=seats or everyone(home), played_on=played_on, rounds=rounds, **details)
    return Game.objects.get(pk__in=add_finished_games(home.family, [given], by=home.adult))


def pad(home, kind="kort-og-lang", *, occasion=None, played_on=None, players=None, **options):
    return open_pad(
        home.family, kind, players or everyone(home), options=options, occasion=occasion, played_on=played_on
    )


def score_round(game, number, *scores):
    """Enter a score for each seat that has one."""
    by = game.participants.first().player
    for seat, score in enumerate(scores):
        if score is not None:
            enter_score(game, number, seat, read_mark(str(score)), by=by)


def results(game):
    return [(str(seat), seat.total, seat.place) for seat in game.participants.filter(removed=False)]
