from django.urls import reverse

from games.definition import Definition
from games.own.services import add_game
from games.seasons.queries.tables import season_of, table
from tests.support.forms import submit
from tests.support.households import client_for


def own_game(home, name="Plump", wins="highest", **details):
    return add_game(home.family, Definition(name, wins, **details))


def change(home, own, **typed):
    return submit(client_for(home.adult), reverse("own:change", args=[own.pk]), "Save", **typed)


def points(home, year=2025, kind=""):
    return {row.player.name: row.points for row in table(season_of(home.family, year), kind)}


def places(game):
    return [seat.place for seat in game.participants.all()]
