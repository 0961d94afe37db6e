import re
from datetime import date

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.ledger.services import corrections
from tests.seasons.support import YEAR, organiser, play
from tests.support.pages import DESKTOP, assert_accessible, assert_no_sideways_scroll


def check(page):
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def test_a_year_from_its_formula_to_the_ceremony_and_a_late_correction(berg, open_page):
    kari, aase, ola = organiser(berg), berg.grandma, berg.child
    first = play(berg, {kari: 0, aase: 10, ola: 20}, on=date(YEAR, 1, 5))
    play(berg, {ola: 5, kari: 2, aase: 0}, kind="athlete")

    phone = open_page(ola, f"/seasons/{YEAR}/", color_scheme="dark")
    expect(phone.locator(".podium__name")).to_have_text(["Kari", "Ola", "Åse"])
    check(phone)

    desk = open_page(kari, f"/seasons/{YEAR}/", size=DESKTOP)
    desk.get_by_role("link", name="Manage the season").click()
    desk.get_by_role("button", name="Add another Bonus").click()
    expect(desk.locator("#bonuses-empty")).to_be_hidden()  # the pattern for new rows, which is never saved
    desk.locator("#id_bonuses-0-player").select_option(label="Ola")
    desk.locator("#id_bonuses-0-amount").fill("1.5")
    desk.locator("#id_bonuses-0-reason").fill("Did the dishes")
    preview = desk.get_by_role("region", name="With your changes")
    expect(preview.locator("tbody tr").first).to_contain_text(re.compile(r"Ola\s+was number 2\s+3\.5"))
    check(desk)
    desk.get_by_role("button", name="Save", exact=True).click()

    # The child's open page follows, and the number leads to the games behind it.
    phone.get_by_role("link", name="3.5").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("3.5 points")
    expect(phone.get_by_role("main")).to_contain_text(re.compile("Did the dishes.*Ahead of Kari and Åse", re.S))
    check(phone)

    desk.goto("/admin/")
    check(desk)
    desk.get_by_role("link", name="1 season is waiting for its champion").click()
    expect(desk.get_by_text("The title goes to")).to_contain_text("Ola")
    desk.get_by_role("button", name="Close and crown").click()
    desk.get_by_role("link", name="View on site").click()
    desk.get_by_role("link", name="Diploma").click()
    expect(desk.locator(".diploma")).to_contain_text(re.compile(rf"Ola\s+Athlete of the year {YEAR}"))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", desk.pdf(format=paper))) == 1

    play(berg, {aase: 0, kari: 5, ola: 9})
    corrections.enter_totals(first, [10, 0, 20], by=kari, reason="Columns mixed up")
    desk.goto("/admin/")
    desk.get_by_role("link", name="would now give it to Åse").click()
    phone.goto("/seasons/hall-of-fame/")
    expect(phone.locator(".title-holders h2")).to_have_text(["Ola"])
    desk.get_by_role("link", name="Reopen the season").click()
    desk.get_by_role("button", name="Reopen").click()
    desk.get_by_role("button", name="Close and crown").click()
    expect(desk.get_by_text("The title goes to")).to_contain_text("Åse")
    desk.get_by_role("button", name="Close and crown").click()

    desk.goto("/seasons/hall-of-fame/")
    desk.get_by_role("link", name="Enter an old champion").click()
    desk.get_by_label("Year").fill("1974")
    desk.get_by_label("Someone who is not listed").fill("Oldefar")
    desk.get_by_role("button", name="Enter the champion").click()
    expect(desk.get_by_role("status").first).to_contain_text("Oldefar")
    phone.reload()
    expect(phone.locator(".title-holders h2")).to_have_text(["Åse", "Oldefar"])
    check(phone)


def test_the_admin_on_a_phone_in_norwegian(berg, lund, open_page):
    User.objects.filter(pk=berg.adult.user_id).update(is_superuser=True, language="nb")
    play(lund, {lund.adult: 0, lund.child: 9})
    page = open_page(berg.adult, "/admin/", color_scheme="dark")
    with page.expect_download() as download:
        page.get_by_role("button", name="Last ned en sikkerhetskopi").click()
    assert download.value.suggested_filename.startswith(f"kortkveld-{timezone.now().year}")

    page.get_by_role("link", name="Sesonger").click()
    page.locator("#changelist-filter summary", has_text="Familie").click()
    assert_no_sideways_scroll(page)
    page.locator("#changelist-filter").get_by_role("link", name="Lund").click()
    page.get_by_role("searchbox").fill(str(YEAR))
    page.keyboard.press("Enter")
    expect(page.locator("#result_list tbody th")).to_have_text([f"Lund {YEAR}"])
    check(page)
    page.locator("#action-toggle").check()
    page.locator("select[name=action]").select_option("close_selected")
    page.locator("button[name=index]").click()
    page.locator("button[name=confirmed]").click()
    expect(page.locator(".crowned h2")).to_have_text("Sven")

    page.get_by_role("link", name="Kontoer").click()
    page.get_by_role("link", name="sven").click()
    check(page)
    page.get_by_role("link", name="Lag en passordlenke").click()
    page.get_by_role("button", name="Lag en passordlenke").click()
    expect(page.locator(".qr code")).to_contain_text("/accounts/reset/")
    assert_no_sideways_scroll(page)
