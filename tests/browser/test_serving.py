from playwright.sync_api import expect

from games.tables.services.moves import make_move
from games.tables.services.opening import open_started_table
from games.tables.storage.snapshot import Snapshot


def test_a_screen_catches_up_by_itself_after_a_dropped_broadcast(open_page, berg):
    table = open_started_table(berg.family, "kort-og-lang", [berg.adult, berg.grandma], options={})
    page = open_page(berg.grandma)
    page.clock.install()
    with page.expect_websocket() as opening:
        page.goto(table.get_absolute_url())
    expect(page.locator("html")).to_have_attribute("data-connection", "online")
    state = Snapshot.of(table).state

    # This process has a channel layer of its own, so the server never hears of the move.
    after = make_move(table.pk, state.turn, table.rules.offers(table.rules.view(state, state.turn))[:1])
    page.clock.fast_forward("10")

    expect(page.locator("#status")).to_contain_text(f'"version":{after.version},')
    assert not opening.value.is_closed()
