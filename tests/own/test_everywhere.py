"""A family's own games in the rest of the site."""

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from accounts.services.players import add_player, set_organiser
from games.ledger import audit
from games.ledger.models import Game
from games.ledger.queries import finished_games
from games.ledger.sheets.exporting import export
from games.ledger.sheets.reading import Interview, read_file
from games.ledger.sheets.services import import_games
from games.own.models import OwnGame
from games.people.erasing import erase_family
from games.people.merging import merge
from games.people.my_data import data_of
from games.seasons.services import close_season
from games.tournaments.models import Tournament
from games.tournaments.queries import Progress
from games.tournaments.services import drawing, entries, lifecycle, rounds
from tests.own.helpers import own_game, points
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.ledger import DAY, everyone, finished, pad

RESULTS = {
    "highest": {"rounds": [[5, -1, 9], [0, 2, 1]]},
    "lowest": {"totals": [5, -1, 9]},
    "places": {"places": [2, 1, 3]},
    "loser": {"places": [1, 2, 1]},
}


def pages_of(home, kind):
    player = home.child.pk
    return [
        *(f"{reverse(f'ledger:{name}')}?kind={kind}" for name in ("history", "records", "new_pad")),
        f"{reverse('ledger:player', args=[player])}?kind={kind}",
        f"{reverse('ledger:head_to_head', args=[player])}?rival={home.adult.pk}",
        *(f"{reverse(f'seasons:{name}', args=[2025])}?game={kind}" for name in ("season", "ratings", "review")),
        f"{reverse('seasons:games', args=[2025, player])}?game={kind}",
        reverse("own:games"),
        reverse("home"),
    ]


@pytest.mark.parametrize("wins", ["lowest", "loser"])
def test_every_page_names_the_game_and_only_to_its_family(berg, lund, wins):
    own = own_game(berg, "<b>Plump", wins)
    game, open_pad = finished(berg, kind=own.kind, **RESULTS[wins]), pad(berg, own.kind)
    kari, sven = client_for(berg.adult), client_for(lund.adult)
    its_own = [game.get_absolute_url(), open_pad.get_absolute_url(), reverse("ledger:tv", args=[open_pad.pk])]
    for url in [*pages_of(berg, own.kind), *its_own]:
        assert "<b>Plump" in text_of(kari.get(url)), url
    for url in pages_of(lund, own.kind):
        assert b"Plump" not in sven.get(url).content, url
    submit(sven, f"{reverse('ledger:new_pad')}?kind={own.kind}", "Open", players=[lund.adult.pk, lund.child.pk])
    assert lund.family.games.get().kind == "kort-og-lang"


def test_a_page_looks_a_game_up_once(berg):
    own, kari = own_game(berg), client_for(berg.adult)
    for _ in range(3):
        finished(berg, [[1, 2, 3]], kind=own.kind)
    with CaptureQueriesContext(connection) as queries:
        kari.get(reverse("ledger:history"))
    assert sum("own_owngame" in query["sql"] for query in queries) == 1


def story(family):
    own = {game.kind: game.definition for game in OwnGame.objects.filter(family=family)}
    return [
        (
            (own[game.kind], game.options, game.ruleset, game.notes),
            list(game.rounds.values_list("contract")),
            list(game.participants.values_list("player__name", "total", "place")),
        )
        for game in finished_games(family)
    ]


@pytest.mark.parametrize("file_format", ["json", "csv", "xlsx"])
def test_an_export_recreates_the_games_in_another_family(berg, lund, file_format):
    for wins, result in RESULTS.items():
        finished(berg, kind=own_game(berg, f'={wins}; "é"', wins).kind, notes="Påske", **result)
    named = own_game(
        berg, "10000", icon="dice", rounds=2, round_names=("-1", "b,=c"), counts_for_year=False, retired=True
    )
    finished(berg, [[1, 2, 3]] * 2, kind=named.kind)
    finished(berg, [[1, 2, 3]] * 45, kind=named.kind, options={"wins": "lowest", "rounds": 0, "target": 135})
    finished(berg, [[1, 2, 3]] * 3, kind=named.kind, options={"rounds": 3})
    content = export(berg.family, file_format)
    added = [
        import_games(family, "export", read_file(content, Interview(DAY))).added
        for family in (lund.family, lund.family, berg.family)
    ]
    assert added == [7, 0, 0]
    assert story(lund.family) == story(berg.family)
    assert list(audit.mismatches()) == []


def test_an_import_keeps_its_results_where_the_game_is_won_another_way(berg, lund):
    finished(berg, [[5, 1, 9]], kind=own_game(berg).kind)
    theirs = own_game(lund, "PLUMP", "lowest")
    import_games(lund.family, "export", read_file(export(berg.family, "json"), Interview(DAY)))
    assert points(lund, kind=theirs.kind) == points(berg)


@pytest.mark.parametrize(("wins", "typed"), [("highest", [-5, 7, 3]), ("places", [3, 1, 2]), ("loser", [2, 1, 1])])
def test_a_tournament_with_real_cards(berg, wins, typed):
    own, kari = own_game(berg, wins=wins), client_for(berg.adult)
    set_organiser(berg.adult, True)
    submit(kari, reverse("admin:tournaments_tournament_add"), "Save", name="Easter", kind=own.kind)
    tournament = Tournament.objects.get()
    entrants = entries.enter(tournament, everyone(berg))
    rounds.publish(first := drawing.draw_round(tournament, 1))
    table = {"tournament_id": tournament.pk, "match_id": first.matches.get().pk}

    def send(page, button, numbers, **more):
        page = reverse(f"admin:tournaments_tournament_{page}", kwargs=table)
        fields = {f"total_{entrant.pk}": number for entrant, number in zip(entrants, numbers, strict=True)}
        return submit(kari, page, button, **fields, **more)

    send("result", "Save the result", typed)
    assert Progress.of(tournament).standings[-1].entrant == entrants[0].pk
    submit(kari, send("correct", "Preview", typed[::-1], reason="Mixed up"), "Save the correction")
    assert Progress.of(tournament).standings[-1].entrant == entrants[2].pk
    sheets = reverse("admin:tournaments_tournament_sheets", args=[tournament.pk, first.pk])
    for url in (sheets, reverse("admin:tournaments_tournament_changelist"), tournament.get_absolute_url()):
        assert "Plump" in text_of(kari.get(url)), url


def test_another_family_cannot_hold_a_tournament_in_it(berg, lund):
    own = own_game(berg)
    set_organiser(lund.adult, True)
    assert b"Plump" not in client_for(lund.adult).get(reverse("admin:tournaments_tournament_add")).content
    with pytest.raises(ValidationError, match="this family's games"):
        lifecycle.create_tournament(lund.family, "Easter", kind=own.kind)


def test_the_admin_filters_the_ledger_by_an_own_game(berg, client):
    game = pad(berg, own_game(berg).kind)
    pad(berg, "kort-og-lang")
    client.force_login(User.objects.create_superuser("root"), "accounts.backends.NameBackend")
    url = reverse("admin:ledger_game_changelist")
    choice = soup_of(client.get(url)).select_one("#changelist-filter").find("a", string="Plump")
    assert list(client.get(url + choice["href"]).context["cl"].result_list) == [game]


def test_my_data_merging_and_deleting_the_family(berg, lund):
    own, twin = own_game(berg), add_player(berg.family, "Olav")
    own_game(lund)
    finished(berg, [[5, 9]], kind=own.kind, seats=[berg.adult, twin])
    close_season(berg.family, 2025)
    merge(berg.child, twin, by=berg.adult)
    assert points(berg, kind=own.kind) == {"Ola": 1, "Kari": 0}
    [player] = data_of(berg.child.user)["players"]
    assert [each["game"] for each in (*player["games"], *player["seasons"])] == ["Plump", "", "Plump"]
    erase_family(berg.family)
    assert (OwnGame.objects.get().family, Game.objects.count()) == (lund.family, 0)
