from playwright.sync_api import expect

from accounts.models import Family, Player, Role
from accounts.services import keys, players
from accounts.services.setup import setup_path
from games.tables.models import Stage, Table
from tests.accounts.helpers import NEW_PASSWORD, url
from tests.people.games import play
from tests.support.households import PASSWORD
from tests.support.pages import TABLET, assert_accessible, assert_no_sideways_scroll


def press(page, name):
    main = page.get_by_role("main")
    main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).click()


def check(page):
    page.wait_for_load_state()
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def test_from_the_set_up_link_to_a_grandparent_a_child_and_a_guest_at_one_table(open_page):
    mother = open_page(path=setup_path(), timezone_id="Europe/Stockholm")
    check(mother)
    mother.get_by_label("The family's name").fill("Berg")
    mother.get_by_label("Your name").fill("Märta")
    expect(mother.get_by_label("User name")).to_have_value("märta")
    mother.get_by_label("Password", exact=True).fill(PASSWORD)
    press(mother, "Create the family")
    mother.get_by_label("Name", exact=True).fill("Ola")
    press(mother, "Add the player")
    check(mother)
    assert Family.objects.get().time_zone == "Europe/Stockholm"

    press(mother, "Sign the children in")
    check(mother)
    child = open_page(path="/")
    check(child)
    press(child, "I have a code")
    child.get_by_label("Your code").fill(mother.locator(".code").inner_text().lower())
    press(child, "Let me in")
    expect(child.locator(".menu summary")).to_contain_text("Ola")

    press(mother, "Berg")
    press(mother, "Invite someone")
    mother.get_by_label("Who is it for?").fill("Bestemor Åse")
    press(mother, "Make the link")
    grandmother = open_page(path=mother.locator("#link").inner_text(), size=TABLET, locale="nb-NO")
    check(grandmother)
    grandmother.get_by_label("Passord", exact=True).fill(NEW_PASSWORD)
    press(grandmother, "Bli med i familien")
    expect(grandmother.get_by_text("Velkommen til Berg!")).to_be_visible()

    mother.get_by_role("link", name="Play", exact=True).click()
    mother.get_by_role("button", name="Open a table").first.click()
    link = mother.locator("#join-link").inner_text()
    guest = open_page(path=link)
    guest.get_by_label("Your name").fill("<b>Bo</b>")
    press(guest, "Take a seat")
    for member in (child, grandmother):
        member.goto(link)
        member.locator("main .btn--primary").click()
    expect(mother.locator(".lobby__seat")).to_have_count(4)
    press(mother, "Start the game")

    for page in (mother, grandmother, child, guest):
        expect(page.locator("main .card").first).to_be_visible()
        for name in ("Märta", "Bestemor Åse", "Ola", "<b>Bo</b>"):
            expect(page.get_by_role("main")).to_contain_text(name)
    seated = Table.objects.get(stage=Stage.PLAYING).seats.values_list("player__name", "player__role")
    assert dict(seated) == {"Märta": "adult", "Bestemor Åse": "adult", "Ola": "child", "<b>Bo</b>": "guest"}
    assert guest.goto(url("ledger:history")).status == 403


def test_a_double_tap_on_a_scanned_code_still_signs_in(berg, open_page):
    phone = open_page(path=keys.sign_in_code(berg.child, by=berg.adult).path)
    sent = phone.evaluate(
        """() => {
            const sent = [], button = document.querySelector("main button");
            addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
            button.click();
            button.click();
            return sent;
        }"""
    )
    assert sent == [True, False]
    expect(phone.locator(".menu summary")).to_contain_text("Ola")


def test_a_shared_tablet_asks_for_a_pin_and_then_for_a_password(berg, open_page):
    players.set_pin(berg.child, "0412")
    tablet = open_page(berg.adult, url("devices"), size=TABLET)
    check(tablet)
    press(tablet, "Share this device")
    press(tablet, "Share it with the family")
    check(tablet)
    press(tablet, "Ola")
    tablet.get_by_label("Your PIN").fill("1111")
    press(tablet, "Let me in")
    expect(tablet.get_by_text("not the right PIN")).to_be_visible()
    check(tablet)
    tablet.get_by_label("Your PIN").fill("0412")
    press(tablet, "Let me in")

    tablet.locator(".menu summary", has_text="Ola").click()
    tablet.get_by_role("button", name="Switch player").click()
    press(tablet, "Kari")
    expect(tablet.locator(".menu summary")).to_contain_text("Kari")
    tablet.goto(url("invite"))
    tablet.get_by_label("Your password").fill(PASSWORD)
    tablet.get_by_role("button", name="Show what I type").click()
    expect(tablet.get_by_label("Your password")).to_have_attribute("type", "text")
    press(tablet, "Unlock")
    expect(tablet.get_by_role("heading", name="Invite someone")).to_be_visible()


def test_an_old_name_is_merged_and_the_family_is_deleted(berg, open_page):
    old = players.add_player(berg.family, "<b>Mormor</b>", role=Role.GUEST)
    play(old, berg.child)
    page = open_page(berg.adult, url("family"))
    check(page)
    press(page, "<b>Mormor</b>")
    check(page)
    press(page, "Merge with another player")
    press(page, "Åse")
    expect(page.get_by_text("Every score of <b>Mormor</b> becomes Åse's")).to_be_visible()
    check(page)
    press(page, "Merge them")

    press(page, "Åse")
    press(page, "Name and face")
    page.get_by_label("Whale").check()
    expect(page.locator("[data-preview] .avatar")).to_have_attribute("data-avatar", "whale")
    check(page)
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert Player.objects.get(participations__place=1).avatar == "whale"

    page.goto(url("family_settings"))
    press(page, "Delete the family")
    check(page)
    press(page, "Go on and delete")
    page.get_by_label("to confirm").fill("Berg")
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete the family for ever")
    expect(page.get_by_text("The family is deleted.")).to_be_visible()
    assert not Player.objects.exists()
