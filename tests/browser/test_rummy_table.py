from playwright.sync_api import expect

from games.kort_og_lang.table.lesson import LESSON
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, Draw, LayDown, LayOff
from games.tables.models import Table
from tests.support.households import person
from tests.support.pages import PHONE, STOP_THE_CLOCK, TABLET, TV, assert_accessible, assert_no_sideways_scroll, button
from tests.support.playing import await_version, hand_of, in_hand, make, move_elsewhere, sit_down
from tests.support.tables import crowded_athlete, crowded_rummy, rummy_table, snapshot, state


def faces(locator):
    return locator.locator(".card").evaluate_all("cards => cards.map(c => c.dataset.standsFor ?? c.dataset.card)")


def eight(berg):
    others = [person(berg.family, name) for name in ("Bjørn", "Margrethe", "Per", "Liv", "Sindre")]
    return [berg.child, berg.adult, berg.grandma, *others]


def test_melds_are_arranged_in_private_and_the_page_asks_only_when_there_is_a_choice(open_page, berg):
    melds = [(1, "run", "8C 9C JK JC QC")]
    hands = "9S 9D 9H KH QH AH 2H JK JK 7C 10C 5S|2S 3S"
    table = rummy_table([berg.child, berg.adult], hands, round=4, melds=melds, turn=1)
    page, other = sit_down(open_page, berg.child, table), sit_down(open_page, berg.adult, table)
    run = page.locator('.slot[data-kind="run"]')
    run.get_by_role("button").click()
    for card in "2H", "JK", "QH", "AH", "KH":
        in_hand(page, card).click()
    assert faces(run) == ["QH", "KH", "AH", "2H", "3H"]
    for card in "9S", "9D", "9H":
        in_hand(page, card).click()
        page.locator('.slot[data-kind="set"]').click()
    expect(page.locator(".slot.is-good")).to_have_count(2)
    assert_accessible(page)
    assert snapshot(table).flow.moves == 1

    make(other, Draw(1))
    make(other, Discard(1, "2S"))
    expect(page.locator(".heap.is-lit")).to_have_count(2)
    make(page, Draw(0))
    button(page, "Lay down").click()
    expect(page.locator("#choice form button")).to_have_text(["Q – 3", "J – 2"])
    assert_accessible(page)
    button(page, "J – 2").click()
    expect(other.get_by_role("img", name="joker as jack of hearts")).to_be_visible()

    button(page, "Undo").click()
    expect(other.locator(".meld")).to_have_count(1)
    expect(page.locator(".slot.is-good")).to_have_count(2)
    button(page, "Lay down").click()
    button(page, "Q – 3").click()
    expect(page.locator(".meld")).to_have_count(3)
    in_hand(page, "7C").drag_to(page.locator('[data-meld="0"]'))
    expect(other.locator("#log li").last).to_have_text("Ola laid off the 7 of clubs on Kari's run.")
    expect(in_hand(page, "10C")).to_have_class("card is-playable")
    in_hand(page, "10C").click()
    page.locator('[data-meld="0"]').click()
    expect(page.locator("#log li").last).to_have_text("Ola swapped the 10 of clubs for a joker in Kari's run.")
    make(page, LayOff(0, "JK", 0, "low"))
    expect(page.locator('[data-meld="0"] .card')).to_have_count(7)
    assert faces(page.locator('[data-meld="0"]')) == ["6C", "7C", "8C", "9C", "10C", "JC", "QC"]


def test_an_early_draw_waits_and_the_player_in_turn_sees_who_knocked_in_order(open_page, berg):
    people = [berg.child, berg.adult, berg.grandma, person(berg.family, "Per")]
    table = rummy_table(people, "9S 8S|2S 2H|3S|4S", knock_window=600)
    ola, kari, aase, per = (sit_down(open_page, who, table) for who in people)
    make(ola, Draw(0))
    make(ola, Discard(0, "9S"))
    expect(kari.locator("#prompt")).to_contain_text("Your turn!")
    make(kari, Draw(1))
    expect(kari.locator("#prompt")).to_contain_text("the others may still knock")
    assert_accessible(per)
    for knocker in per, aase:
        button(knocker, "Knock!").click()
        expect(knocker.locator("#prompt")).to_have_text("You knocked. Kari decides.")
    expect(kari.locator("#actions button")).to_have_text(["1.Allow Per", "2.Allow Åse", "Refuse", "Take it myself"])
    assert_no_sideways_scroll(kari)
    button(kari, "Take it myself").click()
    make(kari, Discard(1, "2S"))

    expect(aase.locator("#prompt")).to_contain_text("Your turn!")
    make(aase, Draw(2))
    for page in ola, per:
        button(page, "Pass").click()
    expect(aase.locator("#hand .card")).to_have_count(2)


def test_between_rounds_everyone_sees_the_hands_and_the_host_can_deal(open_page, berg):
    table = rummy_table([berg.adult, berg.child], "9S 9H|AS 4H JK", stock="9D")
    host, child = (sit_down(open_page, who, table) for who in (berg.adult, berg.child))
    make(host, Draw(0))
    button(host, "Lay down").click()
    expect(child.locator("#summary")).to_contain_text("20 + 15 + 4 = 39")
    assert faces(host.locator(".standing:not(.is-out)")) == ["JK", "AS", "4H"]
    assert_accessible(child)
    button(host, "Ready for the next round").click()
    expect(child.get_by_role("img", name="ready")).to_be_visible()
    button(host, "Deal without waiting").click()
    expect(child.locator("#hand .card")).to_have_count(5)

    host.on("dialog", lambda dialog: dialog.accept())
    button(child, "Table menu").click()
    expect(child.locator("#menu")).to_contain_text("Only an adult can end this game now.")
    button(host, "Table menu").click()
    button(host, "End early").click()
    expect(host.get_by_role("heading", name="Kari wins!")).to_be_visible()
    host.get_by_role("link", name="Score book").click()
    expect(host.locator("main")).to_contain_text("Ended early")


def test_order_selection_focus_and_scroll_survive_other_moves_and_a_reload(open_page, berg):
    people = eight(berg)
    table = crowded_rummy(people, turn=1)
    page, other = sit_down(open_page, berg.child, table), sit_down(open_page, berg.adult, table)
    assert hand_of(page)[:3] == ["AS", "2S", "3S"]
    button(page, "Sort by number").click()
    assert hand_of(page)[:3] == ["AS", "AH", "AD"]
    in_hand(page, "JK").drag_to(in_hand(page, "AS"), target_position={"x": 15, "y": 15})
    in_hand(page, "AD").press("Shift+ArrowLeft")
    in_hand(page, "KH").press("Enter")
    in_hand(page, "KH").focus()
    page.locator("#board").evaluate("board => board.scrollTop = 60")
    order = hand_of(page)
    assert order[:4] == ["JK", "AS", "AD", "AH"]

    make(other, Draw(1))
    make(other, LayOff(1, "KC", 12))
    expect(page.locator("#log li").last).to_contain_text("laid off")
    for _ in "after the moves", "after a reload":
        expect(in_hand(page, "KH")).to_have_attribute("aria-pressed", "true")
        expect(in_hand(page, "KH")).to_be_focused()
        assert (hand_of(page), page.locator("#board").evaluate("board => board.scrollTop")) == (order, 60)
        page.reload()


def test_the_most_crowded_tables_fit_every_screen_and_every_card_can_be_tapped(open_page, berg):
    people = eight(berg)
    for table in crowded_rummy(people), crowded_athlete(people[:5]):
        page = sit_down(open_page, berg.child, table, color_scheme="dark")
        assert_accessible(page)
        covered = page.locator("#hand .card").evaluate_all("""cards => cards.filter((card) => {
            const { left, top } = card.getBoundingClientRect();
            const corners = [[3, 3], [41, 3], [3, 41], [41, 41]];
            return corners.some(([x, y]) => document.elementFromPoint(left + x, top + y) !== card);
        }).map((card) => card.dataset.card)""")
        assert covered == []
        for size in PHONE, TABLET, {"width": 740, "height": 360}:
            page.set_viewport_size(size)
            assert_no_sideways_scroll(page)
            assert page.evaluate("document.documentElement.scrollHeight") <= size["height"]
        tv = open_page(berg.child, f"{table.get_absolute_url()}tv/", size=TV)
        expect(tv.locator(".seat")).to_have_count(table.seats.count())
        expect(tv.locator("#hand .card, #dealt .card")).to_have_count(0)
        assert tv.locator("#board").evaluate("board => board.scrollHeight <= board.clientHeight")
        assert_accessible(tv)


def test_the_first_load_of_a_table_is_small_and_all_from_this_site(open_page, berg, server):
    for table in crowded_rummy(people := eight(berg)), crowded_athlete(people[:5]):
        page = open_page(berg.child)
        page.goto(table.get_absolute_url(), wait_until="networkidle")
        loaded = page.evaluate("""performance.getEntries()
            .filter((entry) => "transferSize" in entry).map((entry) => [entry.name, entry.transferSize])""")
        assert all(url.startswith(server.url) for url, _ in loaded)
        assert 50_000 < sum(size for _, size in loaded) < 250_000


def test_players_share_a_device_beside_one_on_her_own_phone(open_page, berg):
    table = rummy_table([berg.child, berg.adult, berg.grandma], "9S 8S|KH QH|2D 2H")
    table.seats.filter(number=0).update(holder=berg.grandma)
    tablet, phone = sit_down(open_page, berg.grandma, table, size=TABLET), sit_down(open_page, berg.adult, table)
    expect(tablet.locator("#prompt")).to_have_text("Pass the device to Ola.")
    assert hand_of(tablet) == []
    assert_accessible(tablet)
    button(tablet, "I am Ola").click()
    expect(tablet.locator("#hand .card")).to_have_count(2)
    make(tablet, Draw(0))
    make(tablet, Discard(0, "9S"))
    button(tablet, "Åse knocks").click()
    assert hand_of(tablet) == []
    button(phone, "Allow Åse").click()
    make(phone, Draw(1))
    make(phone, Discard(1, "KH"))
    expect(button(tablet, "Ola knocks")).to_be_visible()
    button(tablet, "I am Åse").click()
    expect(tablet.locator("#hand .card")).to_have_count(4)

    own_phone = sit_down(open_page, berg.child, table)
    assert hand_of(own_phone) == []
    own_phone.on("dialog", lambda dialog: dialog.accept())
    own_phone.locator("#actions").get_by_role("button", name="Play on this device").click()
    expect(own_phone.locator("#hand .card")).to_have_count(2)
    expect(tablet.locator("#sharing")).to_be_empty()


def test_the_second_half_of_a_double_tap_lands_nowhere(open_page, berg):
    table = rummy_table([berg.child, berg.adult], "JS 10S 9S 8S 7S 6S 5S 4S 3S|KH")
    table.seats.update(holder=berg.adult)
    page = sit_down(open_page, berg.adult, table, has_touch=True)
    page.evaluate(f"{STOP_THE_CLOCK}; now = 1e9")
    box = button(page, "I am Ola").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] - 4
    page.touchscreen.tap(*spot)
    expect(page.locator("#hand .card")).to_have_count(9)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).matches('button, button *')", spot)
    page.touchscreen.tap(*spot)
    expect(page.locator(".is-chosen, .is-waiting, .curtain")).to_have_count(0)
    in_hand(page, "3S").tap()
    expect(page.locator(".is-chosen")).to_have_attribute("data-card", "3S")


def test_the_tutorial_goes_through_every_kind_of_move_in_norwegian(open_page, berg):
    page = open_page(berg.child, "/tables/new/", locale="no", size={"width": 360, "height": 640})
    page.get_by_role("button", name="Lær det på fem minutter").last.click()
    expect(page.locator("#coach")).to_contain_text("én kort (tre like) og én lang")
    expect(page.locator("#hand .card")).to_have_count(8)
    table = Table.objects.get()
    Table.objects.update(pace=100)
    for done, step in enumerate(LESSON.steps):
        if step.move.seat == 0:
            expect(page.locator("#coach progress")).to_have_attribute("value", str(done))
            for heap in "#stock .card", "#discards .heap":
                expect(page.locator(heap)).to_be_in_viewport(ratio=0.99)
            if step.move.name == "meld":
                button(page, "Legg ned").click()
            else:
                make(page, step.move)
    expect(page.locator("#coach")).to_contain_text("Jokeren er din")
    version = snapshot(table).version
    make(page, LayOff(0, "JK", 0))
    await_version(page, version + 1)
    (last,) = state(table).hands[0]
    make(page, Discard(0, last))
    expect(page.get_by_role("heading", name="Ola vinner!")).to_be_visible()


def test_a_question_goes_with_the_turn(open_page, berg):
    melds = [(0, "set", "9S 9D 9H"), (1, "run", "3C 4C 5C 6C 7C")]
    table = rummy_table([berg.child, berg.adult], "JK KS 2H|2S 3S", melds=melds)
    page = sit_down(open_page, berg.child, table)
    make(page, Draw(0))
    in_hand(page, "JK").click()
    page.locator('[data-meld="1"]').click()
    expect(page.locator("#choice")).to_be_visible()
    move_elsewhere(page, table, Discard(0, "KS"))
    expect(page.locator("#choice")).to_be_hidden()
    assert "JK" in state(table).hands[0]


def test_a_hint_shows_its_contract_whole_and_is_laid_down_instead_of_the_one_just_undone(open_page, berg):
    table = rummy_table([berg.child, berg.adult], "KS KH KC KD 2S 2H|AS 4H", stock="2D", hints=True)
    page = sit_down(open_page, berg.child, table)
    make(page, Draw(0))
    make(page, LayDown(0, (Meld("set", ("2S", "2H", "2D")),)))
    for name in "Undo", "Hint", "First step":
        button(page, name).click()
    expect(page.locator("#coach li .card").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".slot [data-card^=K]")).to_have_count(4)
    button(page, "Lay down").click()
    expect(page.locator('[data-meld="0"] [data-card^=K]')).to_have_count(4)
