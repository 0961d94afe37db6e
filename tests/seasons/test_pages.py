from datetime import date

import pytest

from accounts.models import Role
from games.seasons import services
from games.seasons.queries.review import review
from games.seasons.queries.tables import season_of, table
from tests.seasons.support import YEAR, play
from tests.support.households import client_for, person
from tests.tournaments.events import Event


def paths(player, year=YEAR):
    ends = ["", "?game=athlete", "ratings/", "review/", f"players/{player.pk}/", f"players/{player.pk}/?number=rating"]
    return ["/seasons/", "/seasons/hall-of-fame/", *(f"/seasons/{year}/{end}" for end in ends)]


@pytest.mark.parametrize("language", ["sv", "nb"])
def test_every_page_opens_empty_and_closed_and_keeps_names_as_text(berg, language):
    berg.child.name = "<b>Ola"
    berg.child.save()
    client = client_for(berg.child)
    assert {client.get(path).status_code for path in paths(berg.child)} == {200}
    for month in (1, 2):
        play(berg, {berg.child: 5, berg.adult: 1}, kind="athlete", on=date(YEAR, month, 1))
    services.close_season(berg.family, YEAR)
    ceremonial = [f"/seasons/{YEAR}/ceremony/", f"/seasons/{YEAR}/players/{berg.child.pk}/diploma/"]
    for path in paths(berg.child) + ceremonial:
        page = client.get(path, headers={"accept-language": language})
        assert page.status_code == 200
        assert "<b>Ola" not in page.text
        assert "Hall of fame" not in page.text


def test_guests_and_other_families_see_nothing(berg, lund):
    play(berg, {berg.child: 0, berg.adult: 9})
    services.close_season(berg.family, YEAR)
    guest, outsider = client_for(person(berg.family, "Per", Role.GUEST)), client_for(lund.adult)
    for path in paths(berg.child):
        assert guest.get(path).status_code == 403
        assert "Ola" not in outsider.get(path).text


def test_a_ceremony_needs_a_closed_season_and_a_diploma_someone_who_played(berg):
    play(berg, {berg.child: 0, berg.adult: 9})
    client = client_for(berg.child)
    assert client.get(f"/seasons/{YEAR}/ceremony/").status_code == 404
    assert client.get("/seasons/99999/").status_code == 404
    services.close_season(berg.family, YEAR)
    assert "Number 2 in the 2024 season" in client.get(f"/seasons/{YEAR}/players/{berg.adult.pk}/diploma/").text
    assert client.get(f"/seasons/{YEAR}/players/{berg.grandma.pk}/diploma/").status_code == 404


def test_the_year_in_review(berg):
    play(berg, {berg.child: 5, berg.adult: 2, berg.grandma: 0}, kind="athlete")
    play(berg, {berg.child: 0, berg.adult: 9})
    play(berg, {berg.grandma: 0, berg.adult: 9}, on=date(YEAR, 12, 31), year_only=True)
    found = review(season_of(berg.family, YEAR))
    assert (found.games, found.days, found.players, found.medals) == (3, 1, 3, 7)
    assert {award.name: ({player.name for player in award.players}, award.feat) for award in found.awards} == {
        "Most wins": ({"Ola"}, "2 wins"),
        "Most medals": ({"Ola"}, "5 medals"),
        "Best at kort og lang": ({"Ola", "Åse"}, "1 win"),
        "Longest winning streak": ({"Ola"}, "2 wins"),
        "Always up for a game": ({"Kari"}, "3 games"),
        "Most often runner-up": ({"Kari"}, "3 games"),
    }


def test_a_tournament_counts_for_its_host_and_has_a_winner_once_it_is_over(berg):
    event = Event(berg.family, 4, players=[berg.adult, berg.child], kind="athlete", round_count=2)
    event.play_round()
    season = season_of(berg.family)
    assert [hosted.winners for hosted in review(season).tournaments] == [[]]
    points = {row.player: row.points for row in table(season)}
    season.tournament_weight = 2
    assert points.keys() == {berg.adult, berg.child}
    assert {row.player: row.points / 2 for row in table(season)} == points != dict.fromkeys(points, 0)
    event.play_out()
    assert [len(hosted.winners) for hosted in review(season).tournaments] == [1]


@pytest.mark.parametrize(("language", "day"), [("en", "15 Nov"), ("sv", "15 nov"), ("nb", "15. nov")])
def test_a_short_date_is_written_as_the_language_writes_it(berg, language, day):
    for month in (10, 11, 11):
        play(berg, {berg.child: 0, berg.adult: 9}, on=date(YEAR, month, 15))
    for end in ("", "review/"):
        assert day in client_for(berg.child).get(f"/seasons/{YEAR}/{end}", headers={"accept-language": language}).text
