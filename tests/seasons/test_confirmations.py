"""The admin's forms as they are rendered: each does what its page showed, or says why not."""

from dataclasses import replace

import pytest

from accounts.models import Role
from accounts.services.players import add_player
from config.runtime import once
from games.seasons import services
from games.seasons.models import Season, Title
from games.seasons.queries import tables
from tests.seasons.support import YEAR, organiser, play
from tests.support.forms import form_on, forms_on, soup_of, submit, text_of
from tests.support.households import client_for

SEASONS = "/admin/seasons/season/"
HUGE = "9" * 25
ODD = [HUGE, "9" * 5000, "0", "99999", "²"]


@pytest.fixture
def client(berg):
    return client_for(organiser(berg))


@pytest.fixture
def season(berg):
    """Kari leads on points, and Ola on medals."""
    play(berg, {berg.adult: 0, berg.grandma: 5, berg.child: 9})
    play(berg, {berg.child: 5, berg.adult: 2}, kind="athlete")
    return services.stored_season(berg.family, YEAR)


def address(season, view="change"):
    return f"{SEASONS}{season.pk}/{view}/"


def overtake(berg):
    for _ in range(2):
        play(berg, {berg.grandma: 0, berg.adult: 9})


def crowned():
    return [title.player.name for title in Title.objects.all()]


def test_close_and_crown_takes_the_formula_that_the_preview_shows(client, season):
    page = submit(client, address(season), "Close and crown", rank_by="medals", follow=True)
    assert "Berg 2024 The title goes to Ola" in text_of(page)
    assert soup_of(page).select("main details.disclosure > summary")  # which is large enough for a finger
    assert crowned() == []
    submit(client, page, "Close and crown")
    assert (crowned(), Season.objects.get().rank_by) == (["Ola"], "medals")


def test_close_and_crown_stops_at_a_faulty_formula_and_enter_only_saves(client, season):
    page = submit(client, address(season), "Close and crown", rank_by="rating", best_games=3)
    assert "A rating follows every game alike" in text_of(page)
    assert next(label for label, form in forms_on(page) if "rank_by" in form.fields) == "Save"


@pytest.mark.parametrize("view", ["{pk}/close/", "close-past/"])
@pytest.mark.parametrize(("change", "winner"), [("games", "Åse"), ("formula", "Ola")])
def test_only_the_winner_that_was_shown_is_crowned(client, berg, season, view, change, winner):
    page = client.get(SEASONS + view.format(pk=season.pk))
    assert "The title goes to Kari" in text_of(page)
    if change == "games":
        overtake(berg)
    else:
        submit(client, address(season), "Save", rank_by="medals")
    again = submit(client, page, "Close and crown")
    assert "Berg 2024 changed while you were looking" in text_of(again)
    assert (crowned(), f"The title goes to {winner}" in text_of(again)) == ([], True)
    submit(client, again, "Close and crown")
    assert crowned() == [winner]


def test_only_the_title_that_was_shown_is_withdrawn(client, berg, season):
    services.close_season(berg.family, YEAR)
    page = client.get(address(season, "reopen"))
    services.reopen_season(season)
    overtake(berg)
    services.close_season(berg.family, YEAR)
    again = submit(client, page, "Reopen")
    assert (crowned(), "withdraws the title of Åse" in text_of(again)) == (["Åse"], True)
    submit(client, again, "Reopen")
    assert crowned() == []


def test_a_result_is_kept_only_against_the_change_that_was_shown(client, berg, season):
    services.close_season(berg.family, YEAR)
    play(berg, {berg.adult: 0, berg.child: 9})
    page = client.get(address(season))
    overtake(berg)
    again = submit(client, page, "Keep the result", follow=True)
    assert "changed while you were looking" in text_of(again)
    assert not Season.objects.get().accepted_drift
    submit(client, again, "Keep the result")
    assert Season.objects.get().accepted_drift


def test_a_season_that_was_closed_meanwhile_says_so(client, berg, season):
    page = client.get(address(season))
    services.close_season(berg.family, YEAR)
    assert "Berg 2024 is already closed." in text_of(client.post(address(season, "preview")))
    said = text_of(submit(client, page, "Save", rank_by="medals"))
    assert "Berg 2024 This season has been closed, so your changes were not saved." in said
    assert (Season.objects.get().rank_by, crowned()) == ("points", ["Kari"])
    assert "A closed season cannot be deleted." in text_of(client.get(address(season, "delete")))


def test_a_year_that_got_a_game_meanwhile_is_not_deleted(client, berg):
    page = client.get(address(services.stored_season(berg.family, YEAR), "delete"))
    play(berg, {berg.adult: 0, berg.child: 9})
    assert "every year with games" in text_of(submit(client, page, "Yes"))
    assert Season.objects.filter(year=YEAR).exists()


def test_an_old_champion_is_entered_in_the_family_that_the_page_names(client, berg, lund):
    add_player(lund.family, "Kari", role=Role.ADULT, user=berg.adult.user, is_organiser=True)
    page = client.get(f"{SEASONS}champion/?family={lund.family.pk}", follow=True)
    assert soup_of(page).select_one("form .panel h2").text == "Lund"
    submit(client, page, "Enter the champion", year=1990, players=lund.adult.pk)
    assert tables.champions(lund.family.seasons.get(year=1990)) == [lund.adult]


def test_a_remembered_champion_over_another_podium_is_explained(client, berg, season):
    submit(client, f"{SEASONS}champion/", "Enter the champion", year=YEAR, players=berg.grandma.pk)
    for path in f"/seasons/{YEAR}/", f"/seasons/{YEAR}/?game=athlete", address(season):
        assert "The title was given to Åse from memory." in text_of(client.get(path))
    assert "Åse Entered from memory" in text_of(client.get(f"/seasons/{YEAR}/review/"))


def test_the_champion_form_says_what_is_wrong(client, berg):
    wrong = [{"players": odd} for odd in ODD] + [{"year": odd} for odd in ODD]
    for typed in [*wrong, {"players": None, "new_name": "\u3164"}]:
        fields = {"year": 1990, "players": berg.child.pk} | typed
        page = submit(client, f"{SEASONS}champion/", "Enter the champion", **fields)
        assert (page.status_code, bool(soup_of(page).select(".errorlist"))) == (200, True), typed
    assert crowned() == []


@pytest.mark.parametrize("odd", [HUGE, "0", "²"])
def test_an_odd_value_in_any_field_is_answered(client, berg, season, odd):
    season.bonuses.create(player=berg.child, amount=1, reason="Baked")
    client.raise_request_exception = False
    editor = form_on(client.get(address(season)), "Save")
    preview = replace(editor, action=address(season, "preview"))
    adding = form_on(client.get(f"{SEASONS}add/"), "Save")
    closing = form_on(client.get(f"{SEASONS}close-past/"), "Close and crown")
    broken = []
    for form in preview, editor, adding, closing:
        fields = {name: value for name, value in form.fields.items() if name != once.KEY_FIELD}
        for name in (name for name in fields if not name.endswith("_FORMS")):
            if replace(form, fields=fields).send(client, **{name: odd}).status_code >= 500:
                broken.append((form.action, name))
    assert broken == []


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: ascii(odd[:5]))
def test_an_odd_value_in_any_address_is_answered(client, berg, season, odd):
    services.close_season(berg.family, YEAR)
    client.raise_request_exception = False
    ola = berg.child.pk
    missing = [f"/seasons/{odd}/{end}" for end in ("", "ratings/", "review/", "ceremony/", f"players/{ola}/diploma/")]
    missing += [f"/seasons/{YEAR}/players/{odd}/{end}" for end in ("", "diploma/")]
    missing += [f"{SEASONS}{odd}/{view}/" for view in ("change", "close", "reopen", "history", "delete")]
    missing += [
        SEASONS + end for end in (f"of/{odd}/{YEAR}/", f"of/{berg.family.pk}/{odd}/", f"champion/?family={odd}")
    ]
    assert [path[:60] for path in missing if client.get(path, follow=True).status_code != 404] == []
    ignored = [
        f"/seasons/{YEAR}/players/{ola}/?page={odd}&number={odd}&game={odd}",
        f"{SEASONS}add/?family={odd}&year={odd}",
    ]
    ignored += [f"{SEASONS}?{name}={odd}" for name in ("family__id__exact", "year", "id__in", "status", "q", "p", "o")]
    assert [path[:60] for path in ignored if client.get(path, follow=True).status_code != 200] == []


def test_a_faulty_form_and_the_history_are_norwegian_throughout(client, season, settings):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "nb"
    assert "Rett feilen nedenfor." in text_of(submit(client, address(season), "Lagre", minimum_games=-1))
    submit(client, address(season), "Lagre", rank_by="medals", count_hints=False)
    assert "Endret ranger etter og tell partier med hint." in text_of(client.get(address(season, "history")))
