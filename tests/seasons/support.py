from datetime import date

from games.ledger.models import Game
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.seasons.queries import tables

YEAR = 2024
DAY = date(YEAR, 6, 1)


def play(household, totals, *, kind="kort-og-lang", on=DAY, **facts):
    """A finished game, from each player's (or computer level's) total."""
    game = FinishedGame(kind=kind, seats=list(totals), totals=list(totals.values()), played_on=on, **facts)
    return Game.objects.get(pk=add_finished_games(household.family, [game])[0])


def standings(household, *numbers, year=YEAR, kind=""):
    rows = tables.table(tables.season_of(household.family, year), kind)
    return [(row.place, row.player.name, *(getattr(row, number) for number in numbers or ["score"])) for row in rows]


def organiser(household):
    household.adult.is_organiser = True
    household.adult.save()
    return household.adult
