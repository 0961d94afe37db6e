"""A game that brings no screen, script or rules page of its own."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games import catalog
from games.tables.screen.screen import Screen
from tests.support.pages import assert_accessible
from tests.support.playing import hand_of, in_hand, sit_down
from tests.support.tables import ATHLETE, athlete_table


class PlainScreen(Screen):
    buttons = {"end": "End turn"}

    def face_up(self, view):
        return tuple(pile[-1] for pile in view.piles)


@pytest.fixture
def server(live_server, settings, monkeypatch):
    """In this process, so that it knows the game. It has no sockets, so the table works by POST."""
    unhashed = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}  # it serves no collected files
    settings.STORAGES = {**settings.STORAGES, "staticfiles": unhashed}
    game = catalog.GAME_TYPES[ATHLETE]
    plain = replace(game, box=None, table=replace(game.table, screen=PlainScreen()))
    monkeypatch.setitem(catalog.GAME_TYPES, ATHLETE, plain)
    return live_server


def test_it_is_played_to_the_end_with_a_button_for_each_move(open_page, berg):
    table = athlete_table([berg.child, berg.adult], "B3 R4|R1", piles="Y4|B2|G7|O9|R10", medals=[4, 0], hints=True)
    page = sit_down(open_page, berg.child, table)
    assert hand_of(page) == ["B3", "R4"]
    expect(page.locator("#prompt")).to_have_text("Your turn!")
    expect(page.locator("#actions button")).to_have_text(["Play blue 3 1", "Play red 4 0", "End turn"])
    expect(page.locator('[data-do="allow_hints"], #room a[href*="rules"]')).to_have_count(0)
    assert_accessible(page)
    for card in "R4", "B3":
        in_hand(page, card).click()
        page.locator("#actions .is-lit").press("Enter")
        expect(page.locator(f'#face_up [data-card="{card}"]')).to_be_visible()
    expect(page.locator("#log li").last).to_have_text("Ola played the blue 3.")
    page.get_by_role("button", name="End turn").press("Enter")
    expect(page.locator("#summary h2")).to_have_text("Ola wins!")
    expect(page.locator("#log li").last).to_have_text("Ola made a move.")
    expect(page.locator("#sheet tbody :is(th, td)")).to_have_text(["1", "1", "0"])
