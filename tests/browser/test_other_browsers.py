"""WebKit, which every iPhone uses, and Firefox: signing in, a turn of each game, the score pad and a picture."""

import pytest

from games.ledger.queries import sheet_of
from tests.seasons.support import play
from tests.support import drivers
from tests.support.ledger import pad
from tests.support.pages import OVERHANG
from tests.support.tables import athlete_table, rummy_table, state


def play_a_turn_of_the_medal_game(phone, berg):
    table = athlete_table([berg.adult, berg.child], "R4 B3 P1|R1")
    phone.sit_down(table)
    for card, pile in (("R4", 0), ("B3", 1)):
        phone.tap(f'#hand [data-card="{card}"]')
        phone.tap(f"#pile-{pile}.is-lit .card:last-child")
        phone.see(f'#pile-{pile} [data-card="{card}"]')
    phone.tap("button", "End turn")
    phone.see("#prompt", "Ola is playing.")
    assert [pile[-1] for pile in state(table).piles[:2]] == ["R4", "B3"]


def play_a_turn_of_kort_og_lang(phone, berg):
    table = rummy_table([berg.adult, berg.child], "KH 9S 4C|2H 7S QC", stock="3D 4D")
    phone.sit_down(table)
    phone.tap("#stock button")
    phone.see('#hand [data-card="3D"]')
    phone.tap('#hand [data-card="KH"]')
    phone.tap("#discards button")
    phone.see('#discards [data-card="KH"]')
    assert (sorted(state(table).hands[0]), state(table).turn) == (["3D", "4C", "9S"], 1)


def write_a_round_on_the_pad(phone, berg):
    game = pad(berg)
    phone.sit_down(game)
    for seat, (keys, points) in enumerate((("15+4", "19"), ("30", "30"))):
        phone.tap(f"#seat-1-{seat}")
        for key in keys:
            phone.tap(f'#keypad [data-key="{key}"]')
        phone.tap("#keypad button", "Save")
        phone.see(f"#cell-1-{seat}:not(.is-unsent) [data-shows]", points)
    phone.tap("#seat-1-2")
    phone.tap("#keypad button", "Went out")
    phone.see("#seat-2-0")
    phone.until(lambda: sheet_of(game).scores[:1] == [[19, 30, 0]], "the round to be saved")


def draw_a_picture_of_a_game(phone, berg):
    phone.open(play(berg, {berg.child: 5, berg.adult: 40}).get_absolute_url())
    phone.tap("#save-picture")
    phone.until(lambda: phone.see(".picture img").get_property("naturalWidth") == 1080, "the picture")


@pytest.mark.parametrize("engine", [drivers.webkit, drivers.firefox])
def test_signing_in_a_turn_of_each_game_and_the_pad(open_phone, berg, engine):
    phone = open_phone(engine)
    phone.sign_in(berg.adult)
    phone.see("body", "Berg")
    turns = play_a_turn_of_the_medal_game, play_a_turn_of_kort_og_lang
    for step in (*turns, write_a_round_on_the_pad, draw_a_picture_of_a_game):
        step(phone, berg)
        assert phone.driver.execute_script(f"return {OVERHANG}") <= 0, step.__name__
