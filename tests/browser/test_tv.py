"""A TV is paired once, and then nobody touches it all evening."""

import re
from datetime import timedelta

from django.db.models import F
from django.urls import reverse
from playwright.sync_api import expect

from games.ledger.models import Game
from games.ledger.services.games import record_round
from games.ledger.services.pads import open_pad
from games.rules.athlete.moves import Play
from games.seasons.queries.tables import this_year
from games.seasons.services import close_season
from games.tables.models import Table
from games.tables.services import ending, lobby
from games.tables.services.moves import make_move
from games.tournaments.services import drawing, entries, lifecycle, rounds
from games.tv.choosing import LEFT_FOR_SOMETHING_NEW
from tests.people.games import play
from tests.support.households import person, tv_cookie
from tests.support.pages import TV, assert_accessible
from tests.support.playing import make
from tests.support.tables import ATHLETE, KORT_OG_LANG, cards, crowded_athlete, crowded_rummy, put_cards

SMALL_TV = {"width": 1280, "height": 720}
# Of the elements that match: how many are cut off or outside the screen, and the least width and font size, in
# hundredths of the screen's height.
MEASURE = """elements => {
    const isWhole = (element) => {
        const own = element.getBoundingClientRect();
        const box = (element.closest("[data-fit]") ?? document.body).getBoundingClientRect();
        return own.top >= box.top - 1 && own.left >= box.left - 1 && own.right <= Math.min(box.right + 1, innerWidth)
            && own.bottom <= Math.min(box.bottom + 1, innerHeight);
    };
    const least = (size) => Math.min(...elements.map(size)) * 100 / innerHeight;
    return {
        cut: elements.filter(element => !isWhole(element)).length,
        width: least(element => element.offsetWidth),
        font: least(element => parseFloat(getComputedStyle(element).fontSize)),
    };
}"""


def on_show(tv, view, *args):
    """Wait until the TV has gone to this view, and give its page."""
    frame = tv.locator(f'iframe.is-on[src="{reverse(view, args=args)}"]')
    expect(frame).to_be_visible()
    return frame.element_handle().content_frame()


def test_a_tv_is_paired_follows_the_evening_and_is_signed_out(open_page, berg):
    tv = open_page(None, "/tv", size=SMALL_TV)
    phone = open_page(berg.adult, reverse("accounts:devices"))
    phone.get_by_role("link", name="Pair a TV").click()
    phone.get_by_role("textbox").fill(tv.locator("#code").inner_text())
    phone.get_by_role("textbox").press("Enter")
    expect(on_show(tv, "tv:idle").get_by_text("What shall we play?")).to_be_visible()

    table = lobby.open_lobby(berg.adult, ATHLETE)
    lobby.sit(table, berg.grandma)
    phone.goto(table.get_absolute_url())
    expect(on_show(tv, "tv:lobby", table.pk).get_by_text(berg.grandma.name)).to_be_visible()
    phone.get_by_role("button", name="Start the game").click()
    screen = on_show(tv, "tv:table", table.pk)

    run, table = cards("Y5 Y6 Y7 Y8 Y9 Y10"), Table.objects.get(pk=table.pk)
    piles, stock = [["Y4"], ["B2"], ["G7"], ["O7"], ["R10"]], [f"{c}{n}" for c in "PBG" for n in (1, 3, 5, 6, 8, 9)]
    put_cards(table, {"turn": 0, "hands": [run, ["R4"]], "piles": piles, "stock": stock, "medals": [0, 0]})
    make_move(table.pk, 0, [Play(0, card, 0) for card in run[:-2]])
    phone.reload()
    make(phone, Play(0, "Y9", 0))
    expect(screen.locator("#pile-0 [data-card=Y9]")).to_be_visible()
    assert not re.search(r"\b(Y10|R4)\b", screen.content())
    make(phone, Play(0, "Y10", 0))
    phone.get_by_role("button", name="Take the medal").click()
    expect(screen.locator("#standings li").first).to_have_text(re.compile(rf"1\s+{berg.adult.name}\s+1"))
    phone.locator("[data-open-dialog=reactions]").click()
    phone.locator("[data-reaction]").first.click()
    expect(screen.locator("#log li").last).to_contain_text(f"{berg.adult.name}:")
    expect(screen.locator("#log li").last).to_be_in_viewport(ratio=0.95)
    expect(screen.locator("#log li").first).not_to_be_in_viewport()

    ending.end_early(table, berg.adult)
    Game.objects.update(ended_at=F("ended_at") - timedelta(seconds=LEFT_FOR_SOMETHING_NEW))
    on_show(tv, "tv:lobby", lobby.open_rematch(Table.objects.get(pk=table.pk), berg.adult).pk)

    pad = open_pad(berg.family, KORT_OG_LANG, [berg.adult, berg.child], options={})
    record_round(pad, 1, [0, 37], contract=1, out=0)
    expect(on_show(tv, "tv:pad", pad.pk).locator(".tv-standings b")).to_have_text(["0", "37"])

    cup = lifecycle.create_tournament(berg.family, "Easter", kind=ATHLETE)
    entries.enter(cup, [berg.adult, berg.grandma, berg.child])
    rounds.publish(drawing.draw_round(cup, 1))
    expect(on_show(tv, "tv:tournament", cup.pk).locator(".match")).to_contain_text(berg.grandma.name)

    year = this_year(berg.family) - 1
    play(berg.adult, berg.child, year=year)
    close_season(berg.family, year)
    phone.goto(reverse("seasons:ceremony", args=[year]))
    phone.get_by_role("button", name="Begin the show").click()
    screen = on_show(tv, "seasons:stage", year)
    phone.locator("#next[value=next]").click()
    expect(screen.locator("#stage")).to_have_attribute("data-phase", "question")
    expect(screen.get_by_role("button")).to_have_count(0)

    phone.goto(reverse("accounts:devices"))
    phone.locator("#tvs").get_by_role("button", name="Sign out").click()
    expect(tv.get_by_role("heading", name="Pair this TV")).to_be_visible()
    expect(tv.locator("iframe")).to_have_count(0)


def test_the_most_crowded_tables_are_whole_and_large_on_both_sizes_of_tv(open_page, berg, server):
    others = [person(berg.family, name) for name in ("Bjørn", "Margrethe", "Per", "Liv", "Aleksandra-Kristiane")]
    people, tv = [berg.child, berg.adult, berg.grandma, *others], open_page(size=TV)
    tv.context.add_cookies([tv_cookie(berg.family, server.url)])
    rummy = {".meld .card": 5, ".heap .card": 8, "#goal .card": 4}
    for table, widths in (crowded_rummy(people), rummy), (crowded_athlete(people[:5]), {".pile .card:last-child": 18}):
        tv.goto(reverse("tv:table", args=[table.pk]))
        expect(tv.locator("#standings li")).to_have_count(table.seats.count())
        expect(tv.locator("#hand .card, #dealt .card, a:visible:not(.skip-link)")).to_have_count(0)
        for size in TV, SMALL_TV:
            tv.set_viewport_size(size)
            tv.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            words = tv.locator("#title, #prompt, #standings .tv-name, #standings b").evaluate_all(MEASURE)
            assert words["cut"] == 0
            assert words["font"] > 2.8
            for selector, width in widths.items():
                found = tv.locator(selector).evaluate_all(MEASURE)
                assert found["cut"] == 0, selector
                assert width < found["width"] < 100, selector
        assert_accessible(tv)
        ending.abandon(table, berg.adult)
