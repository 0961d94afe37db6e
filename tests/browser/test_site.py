from django.urls import reverse
from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_no_sideways_scroll

INK = "card => getComputedStyle(card, '::before').color"


def _suit_colours(page):
    return {page.locator(f'.card[data-card="8{suit}"]').first.evaluate(INK) for suit in "SHDC"}


def test_a_grandmother_changes_the_language_and_the_look_and_is_led_back(open_page, berg):
    rules = reverse("home:game_rules", args=["kort-og-lang"])
    page = open_page(berg.grandma, rules, locale="nn-NO")
    expect(page.get_by_role("heading", name="Kakking")).to_be_visible()
    assert len(_suit_colours(page)) == 2

    page.locator(".site-footer").get_by_role("link", name="Språk og utseende").click()
    for choice in ("Svenska", "Mørkt", "Fire ulike farger"):
        page.get_by_role("radio", name=choice).check()
    page.get_by_role("button", name="Lagre").click()

    expect(page.get_by_role("heading", name="Att knacka")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert len(_suit_colours(page)) == 4


def test_the_site_can_be_installed_and_a_lost_visitor_finds_the_way(open_page):
    page = open_page(path=reverse("home:rules"))
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    assert page.request.get(page.locator("[rel=apple-touch-icon]").get_attribute("href")).ok

    page.goto("/nowhere/")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="Go back").click()
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()


def test_a_page_says_when_it_is_offline_and_when_a_request_fails(open_page, berg):
    page = open_page(berg.adult, "/")
    notice, toast = page.get_by_text("No connection"), page.locator("#toast")
    expect(page.locator("html")).to_have_attribute("data-connection", "online")

    def ask(path):
        page.evaluate("path => htmx.ajax('GET', path, '#lately').catch(() => {})", path)

    page.context.set_offline(True)
    expect(notice).to_be_visible()
    ask(reverse("home:news"))
    expect(toast).to_contain_text("The site did not answer")
    page.context.set_offline(False)
    expect(notice).to_be_hidden()

    ask("/nowhere/")
    expect(toast).to_contain_text("That was not accepted")

    page.context.clear_cookies()
    page.evaluate("document.body.dispatchEvent(new CustomEvent('family-changed'))")
    expect(page).to_have_url(f"{reverse('accounts:login')}?next=/")
