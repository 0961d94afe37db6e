from datetime import date

from django.utils import timezone

from games.ledger.models import Game
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.seasons.ceremony import steering
from games.seasons.ceremony.programme import programme
from games.seasons.models import Season, Show, Surprise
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


def wind_to(season, step):
    """Steer the show to a step, which may be counted from the end, without waiting for the drums."""
    steering.begin(season)
    shows = Show.objects.filter(season=season)
    last = programme(season, shows.get().started_at).last_step
    for cue in range(shows.get().step, step % (last + 1)):
        steering.move(season, str(cue), forward=True)
        stop_the_drums(season)


def stop_the_drums(season):
    Show.objects.filter(season=season).update(opens_at=None)
    Season.objects.filter(pk=season.pk).exclude(revealed_at=None).update(revealed_at=timezone.now())


def hide(household, since=YEAR):
    """`YEAR` is long past its first of December, whatever today is."""
    Surprise.objects.create(family=household.family, since=since)
