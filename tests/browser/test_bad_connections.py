"""A table on a slow link, a dead one, one without sockets, and across a restart of the server."""

import re

from playwright.sync_api import expect

from games.rules.athlete.moves import End, Play
from games.rules.kort_og_lang.moves import Draw, LayOff
from tests.support.playing import hand_of, in_hand, make, pile, sit_down
from tests.support.tables import athlete_table, rummy_table, state

TABLE_SOCKET = re.compile("/ws/table/")


class Link:
    """Stands between a page and its table's socket, and can hold back what the server sends."""

    def __init__(self, page):
        self.held, self.is_slow, self.sent = [], False, []
        page.route_web_socket(TABLE_SOCKET, self._connect)

    def _connect(self, socket):
        self.socket, server = socket, socket.connect_to_server()
        server.on_message(lambda frame: self.held.append(frame) if self.is_slow else socket.send(frame))
        socket.on_message(lambda request: (self.sent.append(request), server.send(request)))

    def speed_up(self):
        self.is_slow = False
        while self.held:
            self.socket.send(self.held.pop(0))

    def lose_answers_and_break(self):
        self.is_slow, self.held = False, []
        self.socket.close()


def behind_a_link(open_page, player, table):
    page = open_page(player)
    link = Link(page)
    page.goto(table.get_absolute_url())
    expect(page.locator("html")).to_have_attribute("data-connection", "online")
    return page, link


def test_on_a_slow_link_taps_show_at_once_and_are_played_in_order(open_page, berg):
    table = athlete_table([berg.child, berg.adult], "R4 R5 P1|R1")
    page, link = behind_a_link(open_page, berg.child, table)
    link.is_slow = True
    make(page, Play(0, "R4", 0))
    make(page, Play(0, "R5", 0))
    assert hand_of(page) == ["P1"]
    expect(page.locator("#sky .card")).to_have_count(2)
    expect(pile(page, 0)).to_have_attribute("data-card", "Y4")
    link.speed_up()
    expect(pile(page, 0)).to_have_attribute("data-card", "R5")
    expect(page.locator("#sky .card")).to_have_count(0)


def test_a_double_tap_or_a_lost_answer_never_plays_a_card_twice(open_page, berg):
    table = rummy_table([berg.child, berg.adult], "9S 9S KH|2S", melds=[(0, "set", "9H 9D 9C")])
    page, link = behind_a_link(open_page, berg.child, table)
    other = sit_down(open_page, berg.adult, table)
    link.is_slow = True
    page.locator("#stock button").dblclick()
    link.speed_up()
    expect(page.locator("#hand .card")).to_have_count(4)
    assert sum('"draw"' in request for request in link.sent) == 1

    link.is_slow = True
    make(page, LayOff(0, "9S", 0))
    expect(other.locator(".meld .card")).to_have_count(4)
    link.lose_answers_and_break()
    expect(page.locator(".meld .card")).to_have_count(4)
    expect(page.locator("#sky .card")).to_have_count(0)
    assert (hand_of(page).count("9S"), state(table).hands[0].count("9S")) == (1, 1)


def test_without_a_socket_moves_go_by_post_and_the_table_keeps_up(open_page, berg):
    table = athlete_table([berg.child, berg.adult], "R4 P1|R1")
    page, other = open_page(berg.child), sit_down(open_page, berg.adult, table)
    page.add_init_script("WebSocket = class extends WebSocket { constructor(url) { super(url + 'blocked/'); } }")
    page.goto(table.get_absolute_url())
    make(page, Play(0, "R4", 0))
    expect(pile(other, 0)).to_have_attribute("data-card", "R4")
    make(page, End(0))
    expect(other.locator("#prompt")).to_contain_text("No card fits")
    make(other, End(1))
    expect(page.locator("#log li").last).to_have_text("Kari ended the turn.")


def test_a_phone_says_when_it_is_offline_and_catches_up_by_itself(open_page, berg, server):
    table = rummy_table([berg.child, berg.adult], "9S KH|2S")
    page, sleeper = sit_down(open_page, berg.child, table), sit_down(open_page, berg.adult, table)
    away = page.get_by_role("img", name="not connected")
    expect(away).to_have_count(0)
    sleeper.context.set_offline(True)
    expect(sleeper.get_by_text("No connection")).to_be_visible()
    make(page, Draw(0))
    expect(page.locator("#hand .card")).to_have_count(3)
    sleeper.context.set_offline(False)
    expect(sleeper.locator("#log li").last).to_have_text("Ola drew a card.")
    expect(sleeper.get_by_text("No connection")).to_be_hidden()

    server.kill()
    try:
        in_hand(page, "KH").click()
        page.locator("#discards button").click()
        expect(page.get_by_text("No connection")).to_be_visible()
    finally:
        server.start()
    expect(sleeper.locator("#discards [data-card]")).to_have_attribute("data-card", "KH")
    page.get_by_role("button", name="Table talk").click()
    page.get_by_role("button", name="Well played!").click()
    expect(sleeper.locator("#log li").last).to_have_text("Ola: 👏 Well played!")
    sleeper.close()
    expect(away).to_have_count(1)
