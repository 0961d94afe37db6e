import pickle
from datetime import date
from random import Random

import pytest
from django.core.cache import cache
from openskill.models import BradleyTerryFull

from benchmarks.families import random_games
from config.runtime import workers
from config.runtime.refusal import Refused
from games.ledger.services import corrections
from games.ledger.services.bulk import add_finished_games
from games.seasons import skill
from games.seasons.queries import ratings
from games.seasons.queries.tables import listed_players
from tests.seasons.support import YEAR, play


def table(household, year=YEAR, kind="kort-og-lang"):
    rows = ratings.rating_table(ratings.rated_year(household.family, year, kind), listed_players(household.family))
    return {row.player.name: row.rating for row in rows}


def test_ratings_are_openskills_in_the_order_of_play_not_of_entry(berg):
    play(berg, {berg.adult: 9, berg.child: 0}, on=date(YEAR, 5, 1))
    play(berg, {berg.adult: 0, berg.child: 9}, on=date(YEAR - 1, 5, 1))
    model = BradleyTerryFull()
    [kari], [ola] = model.rate(model.rate([[model.rating()], [model.rating()]], ranks=[1, 2]), ranks=[2, 1])
    assert table(berg) == {"Kari": round(1000 + 20 * kari.ordinal()), "Ola": round(1000 + 20 * ola.ordinal())}
    assert table(berg)["Ola"] > table(berg)["Kari"]
    assert table(berg, YEAR - 1)["Ola"] < table(berg, YEAR - 1)["Kari"]
    assert table(berg, kind="athlete") == {}


def test_the_model_is_openskills_with_ties_and_nameless_seats():
    random, model, ours, theirs = Random(1), BradleyTerryFull(), {}, {}
    for _ in range(400):
        players = random.sample([None, None, *range(1, 13)], random.randint(2, 10))
        places = [random.randint(1, len(players)) for _ in players]
        skill.rate(ours, list(zip(players, places, strict=True)))
        after = model.rate([[theirs.get(player) or model.rating()] for player in players], ranks=places)
        theirs |= {player: rating for player, [rating] in zip(players, after, strict=True) if player}
        assert ours == {player: pytest.approx((each.mu, each.sigma**2)) for player, each in theirs.items()}


def test_a_long_history_is_sent_to_a_worker_and_rated_here_if_none_is_to_be_had(berg, monkeypatch):
    def busy(*work):
        sent.append(pickle.loads(pickle.dumps(work)))
        raise Refused("Busy")

    add_finished_games(berg.family, random_games([berg.adult, berg.grandma, berg.child], 9, years=3))
    monkeypatch.setattr(workers, "compute", busy)
    sent = []
    expected = table(berg, 2025)
    assert sent == []
    cache.clear()
    monkeypatch.setattr(ratings, "LONG_HISTORY", 2)
    assert (table(berg, 2025), len(sent)) == (expected, 1)


def test_tied_players_are_rated_alike(berg):
    play(berg, {berg.adult: 5, berg.child: 9, berg.grandma: 5})
    assert table(berg)["Kari"] == table(berg)["Åse"] > table(berg)["Ola"]


def test_a_correction_reaches_later_years_through_what_is_remembered(berg):
    add_finished_games(berg.family, random_games([berg.adult, berg.grandma, berg.child], 20, years=3))
    before = table(berg, 2025)
    corrections.void_game(berg.family.games.order_by("pk")[6], by=berg.adult, reason="Never played")
    after = table(berg, 2025)
    cache.clear()
    assert before != after == table(berg, 2025)
