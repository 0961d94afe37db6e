"""A game over days, between people who are never online together."""

import re
from collections import Counter
from contextlib import contextmanager

from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.harness.server import wait_until
from games.alerts.models import Delivery
from games.rules.kort_og_lang.moves import Allow, Discard, Draw
from games.tables.models import DAY
from tests.support.pages import assert_accessible, assert_no_sideways_scroll, button
from tests.support.playing import hand_of, make, sit_down
from tests.support.tables import athlete_table, let_pass, rummy_table, stack_rummy, unhurried


def leave_standing_knock(page, rank, suit="Any"):
    for choice in rank, suit:
        page.get_by_role("radio", name=choice, exact=True).check()
    button(page, "Knock for this card").click()


def test_a_standing_knock_at_an_ordinary_table_is_a_secret_until_it_is_made(open_page, berg):
    table = rummy_table([berg.adult, berg.grandma, berg.child], "7H 8S|2S|3S", knock_window=1)
    kari, heard = open_page(berg.adult), []
    kari.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    kari.goto(table.get_absolute_url())
    ola = sit_down(open_page, berg.child, table, size={"width": 320, "height": 568})
    button(ola, "Table menu").click()
    button(ola, "Standing knocks").click()
    leave_standing_knock(ola, "queen")
    leave_standing_knock(ola, "7", "hearts")
    expect(ola.locator("#wished button")).to_have_text(["Any queen", "7 of hearts"])
    assert_accessible(ola)
    assert_no_sideways_scroll(ola)
    button(ola, "Remove 7 of hearts").click()
    leave_standing_knock(ola, "7")
    expect(ola.locator("#wished button")).to_have_text(["Any queen", "Any 7"])
    ola.close()

    make(kari, Draw(0))
    make(kari, Discard(0, "7H"))
    expect(kari.locator("#log li").last).to_have_text("Ola knocked.")
    assert any("Ola knocked." in frame for frame in heard)
    assert not any(secret in frame for frame in heard for secret in ("queen", "Q*", "7*"))


def test_after_a_reminder_the_computer_stands_in_until_the_player_comes_back(open_page, berg):
    table = unhurried(athlete_table([berg.child, berg.adult], "Y5 R1|R2 O1"), turn_timer=2 * DAY)
    kari = sit_down(open_page, berg.adult, table)
    button(kari, "Nudge Ola").click()
    expect(kari.locator("#log")).to_contain_text("Kari nudged Ola.")
    let_pass(table, DAY)
    expect(kari.locator("#log")).to_contain_text("The computer will soon play for Ola.")
    let_pass(table, DAY)
    expect(kari.locator("#log")).to_contain_text("Ola won a medal!")

    ola = open_page(berg.child, reverse("home"))
    ola.get_by_role("link", name="The computer is playing for you.").click()
    expect(ola.locator("#recap")).to_contain_text("Ola played the yellow 5")
    assert_accessible(ola)
    ola.locator("#recap").get_by_role("button", name="Take my seat back").click()
    expect(kari.locator("#log")).to_contain_text("Ola is back.")


@contextmanager
def visit(page, path):
    """One person's stay. Nobody else has the site open meanwhile."""
    page.goto(path)
    yield page
    page.goto("about:blank")


def catch_up(page, *news):
    for words in news:
        expect(page.locator("#recap")).to_contain_text(words)
    button(page, "To the table").click()


def take_turn(page, seat, card):
    make(page, Draw(seat))
    make(page, Discard(seat, card))
    expect(page.locator('[data-do="nudge"]')).to_be_visible()


def test_a_round_between_three_who_are_never_online_together(open_page, server_post, berg):
    post, home = server_post, reverse("home")
    kari, ase, ola = map(open_page, (berg.adult, berg.grandma, berg.child))
    post.choose_mail(berg.grandma, language="nb")
    karis_phone = post.subscribe(kari)
    with visit(kari, reverse("alerts:of_child", args=[berg.child.pk])):
        kari.locator("[name=by_push]").check()
        button(kari, "Save").click()
        expect(kari.get_by_text("Saved.")).to_be_visible()
    olas_phone, told = post.subscribe(ola), Counter()
    ola.goto("about:blank")

    def sent():
        subjects = [mail["Subject"].partition(" – ")[0] for mail in post.mail.to(berg.grandma)]
        inboxes = {"Kari": karis_phone.titles, "Ola": olas_phone.titles, "Åse": subjects}
        return Counter((name, title) for name, titles in inboxes.items() for title in titles)

    def expect_alerts(*news):
        """These, and nothing else to anyone."""
        told.update(news)
        post.wait_for(lambda: sent().total() >= told.total())
        assert sent() == told

    # Those who are given a seat are told, but not the host. Talk alerts nobody.
    stack_rummy("QC QS 6S|KS QH 8D|9S 9H 4D", "2C 5D 3C 7H 10S JD 9D")
    with visit(kari, reverse("tables:new")):
        kari.locator('button[name=kind][value="kort-og-lang"]').first.click()
        kari.get_by_role("button", name="Take your time").click()
        expect(kari.get_by_text("Nobody has to be here")).to_be_visible()
        for number, name in enumerate(["Ola", "Åse"]):
            kari.get_by_role("group", name="Add a player").get_by_role("button", name=name).click()
            button(kari, f"Move {name} up").click()
            expect(kari.locator(".lobby__seat").nth(number)).to_contain_text(name)
        button(kari, "Start the game").click()
        expect(kari.locator("#hand .card")).to_have_count(3)
        kari.get_by_role("button", name="Table talk").click()
        kari.get_by_label("Write a message").fill("No hurry, everyone")
        button(kari, "Send").click()
        expect(kari.locator(".said__text")).to_have_text("No hurry, everyone")
    expect_alerts(
        ("Ola", "You have a seat at a new table"), ("Åse", "Du har plass ved et nytt bord"), ("Åse", "Det er din tur")
    )

    link = re.search(r"http\S+", post.mail.mails[0].get_content())[0]
    with visit(ase, link):
        expect(ase.locator("#hand .card")).to_have_count(3)
        take_turn(ase, 1, "5D")
        expect(ase.locator("#chat-unread")).to_have_text("1")
        ase.get_by_role("button", name="Table talk").click()
        expect(ase.locator(".said__text")).to_have_text("No hurry, everyone")
    expect_alerts(("Kari", "It is your turn"))

    with visit(kari, karis_phone.messages[-1]["path"]):
        catch_up(kari, "Åse discarded the 5 of diamonds.")
        take_turn(kari, 2, "3C")
        expect_alerts(("Ola", "It is your turn"))
        button(kari, "Nudge Ola").click()
        expect(kari.locator("#log")).to_contain_text("Kari nudged Ola.")
        button(kari, "Nudge Ola").click()
        expect(kari.locator("#toast")).to_contain_text("less than an hour ago")
    expect_alerts(("Ola", "Kari is waiting for you"))

    with visit(ola, home):
        ola.get_by_role("link", name="Kari nudged you.").click()
        catch_up(ola, "Åse discarded the 5 of diamonds.", "Kari discarded the 3 of clubs.")
        take_turn(ola, 0, "7H")
        button(ola, "Standing knocks").click()
        leave_standing_knock(ola, "queen")
        expect(ola.locator("#wished")).to_contain_text("Any queen")
    expect_alerts(("Åse", "Det er din tur"))

    # The server knocks for Ola, who is not disturbed, and Kari's turn is still one message.
    with visit(ase, link):
        catch_up(ase, "Ola discarded the 7 of hearts.")
        take_turn(ase, 1, "QH")
        expect(ase.locator("#log")).to_contain_text("Ola knocked.")
    expect_alerts(("Kari", "It is your turn"))

    # Kari goes out, and begins the next round. That turn comes and goes while she is looking.
    with visit(kari, link):
        catch_up(kari, "Åse discarded the queen of hearts.", "Ola knocked.")
        make(kari, Allow(2, 0))
        expect(kari.locator("#prompt")).to_have_text("Now draw from the stock.")
        make(kari, Draw(2))
        button(kari, "Lay down").click()
        expect(kari.locator(".meld")).to_be_visible()
        make(kari, Discard(2, "4D"))
        button(kari, "Ready for the next round").click()
        expect(kari.locator("#hand .card")).to_have_count(5)
        wait_until(Delivery.objects.filter(alert__player=berg.adult).exists, "her turn to be noticed")
        take_turn(kari, 2, hand_of(kari)[-1])
    expect_alerts(("Ola", "It is your turn"))

    # The deal waited for neither of the others, and each is shown the result all the same.
    for page in ase, ola:
        with visit(page, link):
            catch_up(page, "Kari let Ola have the queen of hearts.", "After round 1", "10 + 10 + 10 + 10 + 6 = 46")
            expect(page.locator("#hand .card")).to_have_count(5)
    expect_alerts()
    assert olas_phone.messages[-1]["body"] == "Kort og lang with Åse, Kari"
