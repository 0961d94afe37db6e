"""The Back button brings a page from the browser's memory, as it was."""

from playwright.sync_api import expect

from games.tables.models import Table
from tests.support import drivers
from tests.support.tables import rummy_table


def test_a_form_can_be_sent_anew_after_going_back(open_page, berg):
    page = open_page(berg.adult, "/")
    for games in (1, 2):
        page.get_by_role("button", name="Play against the computer").first.click()
        page.wait_for_url("**/tables/*/")
        assert Table.objects.count() == games
        page.go_back()


def test_a_page_is_gone_when_its_user_has_signed_out(open_page, berg):
    page = open_page(berg.adult, "/accounts/family/")
    page.goto("/rules/")
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Password", exact=True)).to_be_visible()
    page.evaluate("history.go(-2)")
    page.wait_for_url("**/accounts/login/?next=/accounts/family/")


def test_safari_shows_no_hand_after_a_sign_out(open_phone, berg):
    phone = open_phone(drivers.webkit)
    phone.sign_in(berg.adult)
    phone.sit_down(rummy_table([berg.adult, berg.child], "KH 9S 4C|2H 7S QC", stock="3D 4D"))
    phone.see("#hand .card")
    # Runs after the page's own listener, and before anything is painted.
    phone.driver.execute_script(
        "addEventListener('pageshow', () => sessionStorage.shown = document.querySelector('#hand').offsetHeight > 0)"
    )
    phone.open("/rules/")
    phone.tap(".menu summary")
    phone.tap("button", "Sign out")
    phone.see("[name=password]")
    phone.driver.execute_script("history.go(-2)")
    phone.until(lambda: "?next=/tables/" in phone.driver.current_url, "the sign-in page")
    assert phone.driver.execute_script("return sessionStorage.shown") == "false"
