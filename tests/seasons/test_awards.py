"""A closed season's awards stand as its diplomas do."""

from datetime import date

import pytest
from django.utils import timezone

from accounts.models import Role
from accounts.services.players import add_player, bring_back
from games.ledger.models import Amendment, Game
from games.ledger.services import corrections, seats
from games.ledger.sums import Mark
from games.people.merging import merge
from games.seasons import services
from games.seasons.queries.games import played_games
from games.seasons.queries.past import played_games_at
from tests.seasons.support import YEAR, play
from tests.support.forms import soup_of, text_of
from tests.support.households import client_for, person


@pytest.fixture
def games(berg):
    rounds = {"rounds": [[0, 4, 9], [7, 0, 9]], "options": {"rounds": [1, 2]}}
    return [
        play(berg, dict.fromkeys([berg.adult, berg.child, berg.grandma]), on=date(YEAR, 1, 1), **rounds),
        play(berg, {berg.child: 5, berg.adult: 2, "easy": 3}, kind="athlete", on=date(YEAR, 2, 1)),
        play(berg, {berg.adult: 0, berg.child: 9}, on=date(YEAR, 2, 1)),
        play(berg, {berg.grandma: 0, berg.child: 9}, on=date(YEAR - 1, 1, 1)),
    ]


@pytest.fixture(params=["frozen", "closed by version 0.1.0"])
def close(request, berg):
    def close():
        season = services.close_season(berg.family, YEAR)
        if request.param != "frozen":
            season.distinctions.all().delete()
        return season

    return close


def shown(berg):
    client = client_for(berg.child)
    review = soup_of(client.get(f"/seasons/{YEAR}/review/")).select(".awards li")
    return [" ".join(each.get_text(" ").split()) for each in review]


def corrections_to(berg, games):
    """Makes one correction after another."""
    first, medals, third, earlier = games
    how, per = {"by": berg.adult, "reason": "Misread"}, person(berg.family, "Per")
    yield corrections.correct_scores(first, {(1, 1): Mark(90)}, **how)
    yield corrections.enter_places(medals, [3, 1, 2], **how)
    yield seats.replace_participant(first, 0, berg.grandma, **how)
    yield seats.replace_participant(third, 0, per, **how)
    yield seats.add_participant(first, per, **how)
    yield seats.remove_participant(first, 1, **how)
    yield corrections.undo(Amendment.objects.last(), **how)
    yield corrections.correct_date(medals, date(YEAR + 1, 1, 1), **how)
    yield corrections.correct_date(earlier, date(YEAR, 1, 9), **how)
    yield play(berg, {berg.grandma: 0, berg.adult: 9})
    yield corrections.void_games(berg.family, Game.objects.values_list("pk", flat=True), **how)
    yield corrections.undo(third.amendments.last(), **how)


def test_the_score_book_can_be_wound_back_past_every_kind_of_correction(berg, games):
    then = [(played_games(berg.family, year=YEAR), timezone.now())]
    then += [(played_games(berg.family, year=YEAR), timezone.now()) for _ in corrections_to(berg, games)]
    for played, moment in then:
        assert played_games_at(moment, berg.family, YEAR) == played


def test_the_awards_stand_until_the_season_is_reopened(berg, games, close):
    season = close()
    awards = shown(berg)
    assert awards[:2] == ["Most wins Ola 2 wins", "Most medals Ola 5 medals"]
    for _ in corrections_to(berg, games):
        assert shown(berg) == awards
    assert "The awards stand as they were" in text_of(client_for(berg.child).get(f"/seasons/{YEAR}/review/"))
    services.reopen_season(season)
    close()
    assert shown(berg)[0] == "Most wins Per 1 win"


def test_a_guest_who_joins_the_family_takes_no_old_award(berg, close):
    guest = person(berg.family, "Per", Role.GUEST)
    for winner, loser in (guest, berg.child), (guest, berg.child), (berg.child, guest):
        play(berg, {winner: 0, loser: 9})
    close()
    guest.user = None
    bring_back(guest, berg.adult)
    assert shown(berg)[0] == "Most wins Ola 1 win"


def test_two_who_shared_an_award_and_are_merged_hold_it_once(berg):
    twin = add_player(berg.family, "Olav")
    for winner in berg.child, twin:
        play(berg, {winner: 0, berg.adult: 9})
    services.close_season(berg.family, YEAR)
    merge(berg.child, twin, berg.adult)
    assert shown(berg)[0] == "Most wins Ola 1 win"
