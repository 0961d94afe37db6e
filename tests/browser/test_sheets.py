from django.urls import reverse
from playwright.sync_api import expect

from config.runtime.database.locks import site_lock
from config.runtime.jobs.steps import AT_WORK
from config.runtime.models import Job
from games.ledger.queries import finished_games
from tests.sheets.files import SAMPLES
from tests.support.pages import assert_accessible, assert_no_sideways_scroll

CELLS = "\tKari\tMormor\tOla\n1\t0\t12\t7\n2\t30\t0\t\n3\t0\t50\t\n4\t8\t0\t\nSum\t38\t62\t7"


def assert_sound(page):
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def upload(page, file):
    page.goto(reverse("sheets:import"))
    page.get_by_label("Score file").set_input_files(file)
    page.get_by_role("button", name="Preview the file").click()


def test_a_sheet_is_imported_exported_and_undone(berg, open_page):
    page = open_page(berg.adult)
    upload(page, SAMPLES / "wrong-total.csv")
    expect(page.get_by_role("alert").filter(has_text="Cai's total is “193”")).to_be_visible()

    page.get_by_role("link", name="Choose a file again").click()
    assert_sound(page)
    page.get_by_label("Cells from a spreadsheet").fill(CELLS)
    page.get_by_role("button", name="Preview the cells").click()
    page.get_by_label("Kort og lang").check()
    page.get_by_label("Ola left the game").check()
    page.get_by_label("When was this played?").fill("2025-04-18")
    assert_sound(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("cell", name="absent")).to_have_count(3)
    page.locator(".matches").get_by_label("Mormor").select_option(label="Åse")
    assert_sound(page)
    page.get_by_role("button", name="Add 1 game").click()
    expect(page.get_by_role("heading", name="1 game was added")).to_be_visible()
    assert_sound(page)
    result = page.url
    seats = finished_games(berg.family).get().participants.all()
    assert [(seat.player, seat.place) for seat in seats] == [(berg.adult, 1), (berg.grandma, 2), (berg.child, None)]

    page.goto(reverse("sheets:export"))
    assert_sound(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download xlsx").click()
    upload(page, download.value.path())
    expect(page.get_by_text("There is nothing new to add.")).to_be_visible()

    page.goto(result)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("This import is undone.")).to_be_visible()
    assert not finished_games(berg.family).exists()


def test_a_column_s_role_is_overruled(berg, open_page):
    page = open_page(berg.adult)
    log = "Kort og lang\nDato;Kari;Mormor;Ola;Hand\n18.04.2025;410;388;455;95\n19.04.2025;295;512;300;80\n"
    upload(page, {"name": "log.csv", "mimeType": "text/csv", "buffer": log.encode()})
    page.wait_for_url("**/import/*/")
    hand = page.get_by_label("Role of column Hand")
    expect(hand).to_have_value("left-out")
    expect(page.get_by_text("The numbers under “Hand” are not counted as scores.")).to_be_visible()
    page.locator(".matches").get_by_label("Mormor").select_option(label="Åse")
    hand.focus()
    place = hand.bounding_box()
    hand.select_option(label="Player")
    expect(page.locator("summary").filter(has_text="Hand")).to_have_count(2)
    expect(hand).to_be_focused()
    assert [round(hand.bounding_box()[side] - place[side]) for side in "xy"] == [0, 0]
    assert_sound(page)
    page.get_by_role("button", name="Add 2 games").click()
    expect(page.get_by_role("heading", name="2 games were added")).to_be_visible()
    seats = finished_games(berg.family).earliest("pk").participants.all()
    assert [(str(seat), seat.place) for seat in seats] == [("Kari", 3), ("Åse", 2), ("Ola", 4), ("Hand", 1)]


def test_a_long_import_shows_its_progress_and_reaches_open_pages(berg, open_page):
    page, home = open_page(berg.adult), open_page(berg.child, "/")
    log = b"Dato;Spill;Kari;Ola;Notat\n" + (b"2025-01-01;Kort og lang;300;400;" + b"x" * 600 + b"\n") * 100
    upload(page, {"name": "log.csv", "mimeType": "text/csv", "buffer": log})
    with site_lock("step"):  # the job's turn does not come until the page has been seen
        page.get_by_role("button", name="Add 100 games").click()
        expect(page.get_by_role("heading", name="Adding the games")).to_be_visible()
        Job.objects.update(done=40, total=100)
        expect(page.get_by_text("40 of 100")).to_be_visible()
    expect(page.get_by_role("heading", name="100 games were added")).to_be_visible()
    expect(home.locator("a[href^='/games/']").filter(has_text="1 January 2025").first).to_be_visible()


def test_the_page_of_progress_waits_for_a_slow_next_page(berg, open_page):
    page, held, then = open_page(berg.adult), [], reverse("sheets:import")
    page.route(f"**{then}", lambda route: held.append(route))
    with site_lock(AT_WORK, shared=True):  # or the server takes the job for abandoned
        job = Job.objects.create(owner=berg.adult.user, title="Adding the games", then=then)
        page.goto(job.get_absolute_url())
        with page.expect_request(f"**{then}"):
            Job.objects.update(state=Job.State.INTERRUPTED)
    page.wait_for_timeout(2500)  # time to ask twice more, which would start the next page's loading over
    (route,) = held
    route.continue_()
    expect(page.get_by_text("This was interrupted")).to_have_count(1)
