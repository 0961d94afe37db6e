from playwright.sync_api import expect

from games.ledger.models import Game
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, Knock
from games.tables.models import Table
from games.tables.services import lobby
from tests.browser.test_rummy_table import button, faces
from tests.support.pages import assert_accessible, assert_no_sideways_scroll
from tests.support.playing import in_hand, make, sit_down
from tests.support.tables import put_cards, rummy_start, state


def edit_a_set(page):
    """From Tress: its second round comes first, with a longer run, and twos are wild."""
    rounds = page.locator(".rounds strong")
    page.locator("li", has_text="Tress").get_by_role("link", name="Make our own").click()
    page.get_by_label("Name").fill("Easter")
    button(page, "Move round 2 up").click()
    expect(rounds.first).to_have_text("1 set + 1 run of 4")
    page.locator("#open-7").click()
    button(page, "Remove round 7").click()
    expect(rounds).to_have_count(6)
    button(page, "Add a round").click()
    page.get_by_label("Meld 4").select_option("Run of 3")
    expect(rounds.last).to_have_text("1 set + 2 runs of 4 + 1 run of 3")
    page.get_by_label("How many usually play?").select_option("2")
    expect(page.locator("#verdict")).to_contain_text("Round 7 takes 14 cards but deals 10")
    page.get_by_label("Cards dealt").select_option("14")
    expect(page.locator("#verdict")).to_contain_text("minutes for 2 players")
    page.get_by_role("spinbutton", name="king of").fill("13")
    page.get_by_text("Jokers, twos and melds").click()
    page.get_by_label("Twos are wild").check()
    page.get_by_label("More melds may be laid").check()
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    button(page, "Save").click()


def test_a_set_is_edited_and_played_with_a_wild_two_a_bought_card_and_an_extra_meld(open_page, berg):
    kari = open_page(berg.adult, "/rule-sets/")
    edit_a_set(kari)
    expect(kari.locator(".row__title").first).to_have_text("Easter")
    table = lobby.open_lobby(berg.adult, "kort-og-lang")
    for player in berg.child, berg.grandma:
        lobby.sit(table, player)
    lobby.configure(table, knock_window=0)
    kari.goto(table.get_absolute_url())
    kari.get_by_text("Rules: Standard rules").click()
    button(kari, "Easter").click()
    expect(kari.get_by_text("Rules: Easter")).to_be_visible()
    button(kari, "Start the game").click()
    expect(kari.locator("#hand .card")).to_have_count(10)
    expect(kari.locator("#title")).to_have_text("1 set + 1 run of 4 Round 1 of 7")

    table = Table.objects.get()
    hands = "9S 9D 4H 5H 7H 2C QS QD QC|9H KS KD 2H|AS 3S"
    put_cards(table, rummy_start(hands, turn=1, turns=0, stock="3D 8S JC 6C 4D"))
    ola, aase = (sit_down(open_page, who, table) for who in (berg.child, berg.grandma))
    make(ola, Draw(1))
    make(ola, Discard(1, "9H"))
    expect(kari.locator(".knock")).to_have_text("Buy!")
    make(kari, Knock(0))
    expect(aase.locator("#actions button")).to_have_text(["Let Kari buy", "Take it myself"])
    make(aase, Allow(2, 0))
    expect(ola.locator("#log li").last).to_have_text("Kari bought the 9 of hearts.")
    make(aase, Draw(2))
    make(aase, Discard(2, "AS"))
    expect(kari.locator("#prompt")).to_contain_text("Your turn!")
    make(kari, Draw(0))

    for kind, cards in ("set", "9S 9D 9H"), ("run", "7H 2C 5H 4H"):
        kari.locator(f'.slot[data-kind="{kind}"] .slot__toggle').click()
        for card in cards.split():
            in_hand(kari, card).click()
    assert faces(kari.locator('.slot[data-kind="run"]')) == ["4H", "5H", "6H", "7H"]
    button(kari, "Lay down").click()
    expect(ola.get_by_role("img", name="2 of clubs as 6 of hearts")).to_be_visible()
    kari.locator('.slots[data-extra] [data-kind="set"] .slot__toggle').click()
    for card in "QS", "QD", "QC":
        in_hand(kari, card).click()
    button(kari, "New meld").click()
    expect(ola.locator("#log li").last).to_have_text("Kari laid down a new meld.")
    assert_accessible(kari)

    put_cards(table, rummy_start("8S|KS KD 2H|3S", melds=[(0, "set", "8D 8H 8C")], stock="8S"))
    expect(kari.locator("#hand .card")).to_have_count(1)
    make(kari, Draw(0))
    expect(kari.locator("#hand .card")).to_have_count(2)
    in_hand(kari, "8S").click()
    kari.locator(".meld").click()
    expect(kari.locator("#hand .card")).to_have_count(1)
    make(kari, Discard(0, "8S"))
    expect(ola.locator("#summary")).to_contain_text("13 + 13 + 2 = 28")
    assert state(table).scores == ((0, 28, 3),)


def test_choosing_a_set_for_a_pad_shows_its_rules_and_keeps_the_players(open_page, berg):
    page = open_page(berg.adult, "/games/new/")
    for name in "Kari", "Ola":
        page.get_by_label(name).check()
    page.get_by_text("House rules").click()
    page.get_by_label("Rule set").select_option("Shanghai")
    expect(page.get_by_label("Round 8: 1 set + 1 run of 10")).to_be_checked()
    button(page, "Open the score pad").click()
    expect(page.get_by_role("alert").filter(has_text="at a table of two nobody can knock")).to_be_visible()
    for number in 8, 9, 10:
        page.get_by_label(f"Round {number}:").uncheck()
    button(page, "Open the score pad").click()
    expect(page.locator(".deal").first).to_contain_text("Kari deals 11 cards each")
    assert Game.objects.get().options["rounds"] == [*range(1, 8)]
