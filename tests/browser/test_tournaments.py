import re

from playwright.sync_api import expect

from accounts.services.players import set_organiser
from games import bots
from games.seasons.models import Season
from games.tables.models import Table
from games.tables.services.moves import make_move
from games.tables.storage.snapshot import load_state
from games.tournaments.models import Tournament
from tests.support.pages import DESKTOP, TV, assert_accessible, assert_no_sideways_scroll
from tests.tournaments.events import Event

CLUB = ["Bjørn", "Dagny", "Eirik", "Frida", "Gunnar", "Hedda", "Ivar", "Jorunn", "Knut"]


def click(scope, name):
    scope.get_by_role("button", name=name, exact=True).or_(
        scope.get_by_role("link", name=name, exact=True)
    ).first.click()


def table_of(desk, name):
    return desk.locator("#tables .match", has=desk.get_by_text(name, exact=True))


def assert_usable(page):
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def enter_results(desk):
    """Åse wins her table; any other is won from its first seat."""
    waiting = desk.get_by_role("link", name="Enter the result")
    for left in range(waiting.count(), 0, -1):
        expect(waiting).to_have_count(left)
        waiting.first.click()
        expect(desk.get_by_role("heading", name="Enter the result")).to_be_visible()
        for field in desk.get_by_role("spinbutton").all():
            field.fill("0")
        champion = desk.get_by_label("Åse", exact=True)
        (champion if champion.count() else desk.get_by_role("spinbutton").first).fill("1")
        click(desk, "Save the result")
        expect(desk.locator("#step")).to_be_visible()


def publish(desk, round):
    click(desk, "Publish the round")
    expect(desk.locator("#step")).to_contain_text(f"{round}: waiting for")


def play_online_table():
    table = Table.objects.get()
    while table.stage == "playing":
        state = load_state(table.kind, table.state)
        for move in bots.choose(table.kind, table.rules.view(state, state.turn), "normal", table.version):
            make_move(table.pk, state.turn, [move])
        table.refresh_from_db()


def test_thirteen_players_from_creation_to_winner_and_the_end_of_the_season(open_page, berg):
    set_organiser(berg.adult, True)
    desk = open_page(berg.adult, "/tournaments/", size=DESKTOP)
    click(desk, "New tournament")
    desk.get_by_label("Name").fill("Easter cup")
    desk.get_by_text("More settings").click()
    expect(desk.get_by_role("group", name="Medals to win")).to_be_hidden()
    desk.get_by_label("Athlete of the Year").check()
    expect(desk.get_by_label("What a joker in hand costs")).to_be_hidden()
    desk.get_by_role("group", name="Medals to win").get_by_label("1").check()
    desk.get_by_label("Rounds and a final table").check()
    desk.get_by_label("Number of rounds").fill("2")
    desk.get_by_label("Time limit in minutes").fill("30")
    desk.get_by_label("Entrants expected").fill("13")
    desk.get_by_label("Tie-break 5").select_option("The lot")
    desk.get_by_label("Players at a table").fill("6")
    expect(desk.locator("#forecast")).to_contain_text("played by 2 to 5 players")
    desk.get_by_label("Players at a table").fill("4")
    expect(desk.locator("#forecast")).to_contain_text("About 25 min with 13 entrants")
    assert_usable(desk)
    click(desk, "Save")

    click(desk, "Add entrants")
    for name in ("Kari", "Åse", "Ola"):
        desk.get_by_label(name, exact=True).check()
    desk.get_by_label("Other names").fill("\n".join(CLUB))
    click(desk, "Add entrants")
    phone = open_page(path=desk.locator("#entry-url").inner_text())
    phone.get_by_label("Your name").fill("Tor")
    click(phone, "Enter the tournament")
    expect(phone.get_by_text("You are in.")).to_be_visible()
    expect(desk.locator("#entrants h2")).to_have_text("Entrants 13")
    screen = open_page(berg.adult, f"{phone.url}screen/", size=TV)

    click(desk, "Draw the tables")
    expect(desk.locator("#draft .match")).to_have_count(4)
    others = desk.locator("#draft .match", has_not_text=re.compile("Tor|Åse")).first
    neighbour = others.locator(".match__name").last.inner_text()
    others.locator("[name=swap]").first.check()
    desk.get_by_role("checkbox", name="Tor").check()
    click(desk, "Swap the two ticked")
    expect(table_of(desk, "Tor")).to_contain_text(neighbour)
    table_of(desk, "Tor").get_by_label("Online").check()
    publish(desk, "Round 1")
    assert_usable(desk)

    expect(phone.get_by_role("heading", name="Your table is ready")).to_be_visible()
    expect(screen.get_by_role("timer")).to_contain_text(re.compile(r"2\d:\d\d"))
    assert_usable(phone)
    tournament_page = phone.url
    click(phone, "Take your seat")
    expect(phone).to_have_url(re.compile(f"{Table.objects.get().get_absolute_url()}$"))
    play_online_table()
    phone.goto(tournament_page)
    enter_results(desk)
    expect(screen.get_by_text("Tables finished: 4 of 4")).to_be_visible()
    assert_usable(screen)

    click(desk, "Withdraw : Knut")
    click(desk, "Withdraw")
    click(desk, "Draw the tables")
    publish(desk, "Round 2")
    expect(desk.locator("#tables .match")).to_have_count(3)
    expect(desk.locator("#tables")).not_to_contain_text("Knut")
    expect(phone.get_by_role("link", name="Open the score pad")).to_be_visible()
    enter_results(desk)

    mistaken = desk.locator("#tables .match", has_not_text="Åse").first
    lucky = mistaken.locator(".match__name").last.inner_text()
    click(mistaken, "Correct the result")
    desk.get_by_label(lucky, exact=True).fill("1")
    desk.get_by_role("spinbutton").first.fill("0")
    desk.get_by_label("Reason").fill("Wrong column")
    click(desk, "Preview the correction")
    expect(desk.get_by_role("row", name=lucky)).to_contain_text("→")
    click(desk, "Save the correction")
    expect(table_of(phone, lucky).locator(".match__name").first).to_have_text(lucky)

    click(desk, "Draw the tables")
    publish(desk, "Final")
    enter_results(desk)
    click(desk, "Crown the winner")
    expect(desk.get_by_role("heading", name="Crown the winner", exact=True)).to_be_visible()
    click(desk, "Crown the winner")
    for page in (desk, phone, screen):
        expect(page.get_by_role("heading", name="Åse has won the tournament.")).to_be_visible()

    click(desk, "Seasons")
    desk.locator("#result_list tbody a").first.click()
    click(desk, "Close and crown")
    desk.locator("[name=confirmed]").click()
    expect(desk.locator("[name=confirmed]")).to_have_count(0)
    assert [title.player for title in Season.objects.get(closed_at__isnull=False).titles.all()] == [berg.grandma]


def test_a_knockouts_bracket_fills_in_live_and_its_pages_fit_a_phone(open_page, berg):
    set_organiser(berg.adult, True)
    event = Event(berg.family, 6, players=[berg.child], format="knockout", table_size=2, advance=1)
    round = event.play_round()
    child = open_page(berg.child, event.tournament.get_absolute_url(), color_scheme="dark")
    expect(child.locator(".match--coming")).to_have_count(3)
    desk = open_page(berg.adult, event.tournament.desk_url)
    click(desk, "Draw the tables")
    expect(desk.locator("#draft")).to_be_visible()
    assert_usable(desk)
    publish(desk, "Round 2")
    expect(child.locator(".match--coming")).to_have_count(1)
    assert_usable(child)
    for printout in ("seating", "sheets"):
        desk.goto(event.url(printout, round))
        assert_usable(desk)


def test_a_phone_and_the_big_screen_show_the_final_in_the_standings(open_page, berg):
    event = Event(berg.family, 5, players=[berg.child], format="final", round_count=1, final_size=3)
    event.play_out()
    url = event.tournament.get_absolute_url()
    for page in (open_page(berg.child, url), open_page(berg.child, f"{url}screen/", size=TV)):
        standings = page.locator("#standings")
        expect(standings.get_by_role("columnheader", name="Final")).to_be_visible()
        expect(standings.get_by_text("The final decides the top places.")).to_be_visible()
        assert_usable(page)


def test_a_new_tournament_is_one_screen_of_presets_that_follow_the_game_and_the_field(open_page, berg):
    set_organiser(berg.adult, True)
    desk = open_page(berg.adult, "/admin/tournaments/tournament/add/", size=DESKTOP)
    forecast, evening = desk.locator("#forecast"), desk.get_by_label("Evening cup")
    expect(desk.get_by_label("Family cup One hour")).to_be_checked()
    expect(forecast).to_contain_text("with 3 entrants")
    expect(desk.get_by_role("button", name="Save")).to_be_in_viewport(ratio=1)
    expect(desk.get_by_label("Number of rounds")).to_be_hidden()
    assert_usable(desk)

    evening.check()
    desk.get_by_label("Athlete of the Year").check()
    desk.get_by_label("Entrants expected").fill("8")
    expect(forecast).to_contain_text("About 2 h with 8 entrants")
    desk.get_by_text("More settings").click()
    desk.get_by_label("Number of rounds").fill("9")
    expect(evening).not_to_be_checked()

    desk.get_by_label("Family cup").check()
    desk.get_by_label("Kort og lang").check()
    desk.get_by_label("Rule set").select_option("shanghai")
    expect(desk.get_by_label("Family cup")).to_have_accessible_name(re.compile("3 games Each: two rounds"))
    desk.get_by_label("Name").fill("Easter cup")
    click(desk, "Save")
    expect(desk.get_by_text("has been created")).to_be_visible()
    saved = Tournament.objects.get()
    assert (saved.format, saved.round_count, saved.time_limit, len(saved.options["rounds"])) == ("rounds", 3, None, 2)
