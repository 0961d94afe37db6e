from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from games.tables.chat.queries import unread
from games.tables.services import lobby
from tests.support.pages import assert_accessible, assert_no_sideways_scroll


def say(page, text):
    page.get_by_label("Write a message").fill(text)
    page.get_by_role("button", name="Send").click()


def test_talk_goes_on_from_the_lobby_to_the_table(berg, open_page):
    table = lobby.open_lobby(berg.adult, "kort-og-lang")
    lobby.sit(table, berg.child)
    small, lima = {"width": 320, "height": 568}, ZoneInfo("America/Lima")
    kari = open_page(berg.adult, table.get_absolute_url(), size=small)
    ola = open_page(berg.child, table.get_absolute_url(), size=small, timezone_id=lima.key)
    kari.get_by_role("button", name="Table talk").click()
    say(kari, "x" * 300)
    expect(kari.get_by_role("alert")).to_contain_text("280 characters")
    expect(kari.get_by_label("Write a message")).to_have_value("x" * 300)
    say(kari, "<i>Klar?</i>")
    expect(kari.get_by_label("Write a message")).to_be_empty()
    kari.get_by_text("Link to a call").click()
    kari.get_by_role("textbox", name="Link to a call").fill("https://call.example/berg")
    kari.get_by_role("button", name="Pin it").click()

    expect(ola.locator("#chat-unread")).to_have_text("1")
    with ola.expect_response("**/read/*/"):
        ola.get_by_role("button", name="Table talk").click()
    expect(ola.locator(".said__text")).to_have_text("<i>Klar?</i>")
    sent = table.messages.get().sent_at.astimezone(lima)
    expect(ola.locator(".chat__day, .said time")).to_have_text([f"{sent.day} {sent:%B %Y}", f"{sent:%H:%M}"])
    expect(ola.get_by_role("link", name="Join the call at call.example")).to_be_visible()
    assert not unread(berg.child, [table])
    ola.get_by_label("Write a message").fill("Vent li")

    kari.keyboard.press("Escape")
    kari.get_by_role("button", name="Start the game").click()
    for page in (kari, ola):
        expect(page.locator("#hand .card").first).to_be_visible()
    ola.get_by_role("button", name="Table talk").click()
    expect(ola.get_by_label("Write a message")).to_have_value("Vent li")
    say(ola, "ø" * 200)
    expect(kari.locator("#chat-unread")).to_have_text("1")
    expect(kari.locator("#toast")).to_contain_text("Ola: øøø")
    assert_no_sideways_scroll(kari)
    kari.get_by_role("button", name="Table talk").click()
    expect(kari.locator("#chat-unread")).to_be_hidden()
    assert_accessible(kari)
    kari.on("dialog", lambda question: question.accept())
    kari.get_by_role("button", name="Remove the message").last.click()
    expect(ola.locator(".said__text")).to_have_text(["<i>Klar?</i>"])
