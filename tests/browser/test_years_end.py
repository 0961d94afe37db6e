"""The surprise, the show that ends it, and the pictures for the family's chat."""

import struct
from datetime import date

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Role
from accounts.services.players import add_player
from games.seasons import services
from games.seasons.models import Surprise
from tests.seasons.support import YEAR, play, wind_to
from tests.support.households import tv_cookie
from tests.support.pages import TABLET, TV, assert_accessible, assert_no_sideways_scroll
from tests.support.tables import ATHLETE, played_table

SMALLEST, SMALL_TV = {"width": 320, "height": 640}, {"width": 960, "height": 540}
COUNT_SOUNDS = """window.sounds = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.sounds++; start.call(this, when); };"""
NOTE_WRITING = """window.written = [];
    const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
    pen.fillText = function (...args) { written.push(args[0]); write.apply(this, args); };"""
FITS = "document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth"


def test_a_surprise_is_kept_until_a_phone_steers_the_tv_to_the_champion(berg, open_page, server):
    play(berg, {berg.adult: 0, berg.grandma: 10, berg.child: 300})
    season = services.close_season(berg.family, YEAR)
    play(berg, {berg.adult: 0, berg.child: 5}, on=timezone.localdate(timezone=berg.family.zone))
    phone = open_page(berg.adult, "/seasons/", size=SMALLEST)
    phone.get_by_text("A surprise in December").click()
    phone.get_by_role("button", name="Hide the standings in December").click()
    expect(phone.get_by_text("The standings will be hidden from 1 December")).to_be_visible()
    Surprise.objects.update(since=YEAR)  # whose December has come, whatever today is
    peeker = open_page(berg.child, f"/seasons/{YEAR}/")
    expect(peeker.get_by_role("heading", name="Shh, it is a surprise!")).to_be_visible()
    expect(peeker.get_by_role("main")).not_to_contain_text("Kari")
    assert_accessible(peeker)

    tv = open_page(size=SMALL_TV, sound=True)
    tv.context.add_cookies([tv_cookie(berg.family, server.url)])
    tv.add_init_script(COUNT_SOUNDS)
    tv.goto("/tv/")
    tv.keyboard.press("Shift")  # any button on its remote allows sound
    phone.goto(f"/seasons/{YEAR}/")
    phone.get_by_role("link", name="Hold the ceremony").click()
    phone.get_by_role("button", name="Begin the show").click()
    stage = tv.frame_locator('iframe.is-on[src$="/stage/"]').locator("#stage")
    expect(stage).to_contain_text("Welcome! We played 1 game this year.")
    assert stage.bounding_box() == {"x": 0, "y": 0, **SMALL_TV}

    phone.get_by_role("button", name="Next").click()
    expect(stage).to_contain_text("Who knows how it feels to win?")
    expect(stage).not_to_contain_text("Kari")
    phone.get_by_role("button", name="Turn the card").click()
    expect(stage.locator(".stage__name")).to_have_text(["Kari"])  # when the drums have rolled
    assert stage.evaluate("() => sounds") > 0
    assert_accessible(phone)

    wind_to(season, 5)
    phone.reload()
    phone.keyboard.press("ArrowRight")
    expect(stage).to_contain_text("Played Kort og lang with Kari and Åse. Come and play again!")
    expect(stage.locator(".stage__name")).to_have_text(["Ola"])
    expect(peeker.locator(".podium")).to_have_count(0)

    wind_to(season, -3)
    phone.reload()
    phone.get_by_role("button", name="Turn the card").click()
    expect(stage.get_by_role("heading")).to_have_text(f"Athlete of the year {YEAR}")
    expect(stage.locator(".stage__name")).to_have_text(["Kari"])
    phone.get_by_role("button", name="Next").click()
    expect(stage.locator(".stage__name")).to_have_text(["Kari", "Åse", "Ola"])
    expect(peeker.locator(".podium__name")).to_have_text(["Kari", "Åse", "Ola"])
    phone.get_by_role("button", name="Print the diplomas").click()
    expect(phone.get_by_role("dialog").get_by_role("link")).to_have_count(3)
    phone.keyboard.press("Escape")
    phone.get_by_role("button", name="End the show").click()
    expect(phone.locator(".crowned")).to_contain_text("Kari")
    expect(tv.locator('iframe[src$="/stage/"]')).to_have_count(0)


def test_a_large_family_with_long_names_fits_the_stage(berg, open_page):
    people = [add_player(berg.family, f"Aleksandra-Kristiane Wilhelmsdotter {n}", role=Role.CHILD) for n in range(14)]
    for month, group in enumerate((people[:5], people[5:10], people[9:]), start=1):
        play(berg, {player: 10 * seat for seat, player in enumerate(group)}, on=date(YEAR, month, 1))
    for _ in range(2):
        play(berg, {people[0]: 5, people[1]: 0}, kind="athlete")
    season, page = services.close_season(berg.family, YEAR), open_page(berg.adult)
    for step, size in (-2, TABLET), (-2, SMALLEST), (-1, TV):
        wind_to(season, step)
        page.set_viewport_size(size)
        page.goto(f"/seasons/{YEAR}/ceremony/")
        assert page.evaluate(FITS), size
    expect(page.locator(".stage__name")).to_have_count(14)


def saved_picture(page):
    """Download it, and give the file's name and what was written on it."""
    page.locator("#save-picture").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    kind, width = struct.unpack(">x3s12xI", download.value.path().read_bytes()[:20])
    assert (kind, width) == (b"PNG", 1080)
    return download.value.suggested_filename, page.evaluate("written.splice(0)")


def test_a_finished_game_and_a_season_are_saved_as_pictures(berg, open_page):
    per = add_player(berg.family, '"><b>Per', role=Role.ADULT)
    game = play(berg, {berg.child: 5, berg.adult: 40, berg.grandma: 75, per: 210}, on=date(YEAR, 5, 17))
    services.close_season(berg.family, YEAR)
    page = open_page(berg.child, size=SMALLEST)
    page.add_init_script(NOTE_WRITING)

    page.goto(game.get_absolute_url())
    name, written = saved_picture(page)
    assert name == f"kort-og-lang-one-game-17-may-{YEAR}.png"
    assert {"BERG", "Kort og lang", "Ola", "5 points", "Kari", "40 points", per.name, "210 points"} < set(written)
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    table = played_table(ATHLETE, [berg.child, berg.adult], options={"medals": 1})
    page.goto(table.get_absolute_url())
    _name, written = saved_picture(page)
    assert {"Athlete of the Year", "Ola", "Kari", "1 medal", "0 medals"} < set(written)

    page.goto(f"/seasons/{YEAR}/")
    _name, written = saved_picture(page)
    assert {f"Season {YEAR} · The final table", "Ola", "3 points", per.name, "0 points"} < set(written)
    page.get_by_role("button", name="Close").click()
    page.route("**/avatars/*", lambda route: route.abort())
    page.locator("#save-picture").click()
    expect(page.locator("#toast")).to_contain_text("The picture could not be drawn.")
