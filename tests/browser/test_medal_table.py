from playwright.sync_api import expect

from games.athlete.table.lesson import LESSON
from games.ledger.models import Game
from games.rules.athlete.moves import End, Play
from games.tables.models import Table
from tests.support.pages import assert_accessible, assert_no_sideways_scroll, button
from tests.support.playing import await_version, hand_of, in_hand, make, move_elsewhere, pile, sit_down
from tests.support.tables import athlete_table, snapshot, state


def assert_piles_in_sight(page):
    for number in range(5):
        expect(pile(page, number)).to_be_in_viewport(ratio=0.95)


def test_lit_targets_dragging_whole_piles_undo_and_the_question_before_ending(open_page, berg):
    table = athlete_table([berg.child, berg.adult], "R4 B3 P1|R1", piles="Y4|B2|G5 G6 G7|O7|R10")
    page = sit_down(open_page, berg.child, table)
    in_hand(page, "R4").click()
    expect(page.locator(".pile.is-lit")).to_have_id("pile-0")
    pile(page, 4).click()
    expect(page.locator("#toast")).to_contain_text("A card fits on the same number")
    expect(in_hand(page, "R4")).to_be_visible()

    in_hand(page, "R4").drag_to(pile(page, 0))
    expect(pile(page, 0)).to_have_attribute("data-card", "R4")
    button(page, "All 3").drag_to(pile(page, 3))
    expect(pile(page, 2)).to_have_text("Hole")
    expect(page.locator("#log li").last).to_have_text("Ola moved 3 cards onto the orange 7.")
    button(page, "Undo").click()
    expect(pile(page, 2)).to_have_attribute("data-card", "G7")

    button(page, "Fan out").click()
    page.locator('#pile-2 [data-card="G6"]').click()
    pile(page, 3).click()
    expect(pile(page, 2)).to_have_attribute("data-card", "G5")
    assert_accessible(page)

    button(page, "Table menu").click()
    assert_accessible(page)
    page.get_by_label("Light up where a card fits").uncheck()
    page.keyboard.press("Escape")
    in_hand(page, "B3").click()
    expect(in_hand(page, "B3")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".is-lit, .is-playable")).to_have_count(0)

    button(page, "End turn").click()
    button(page, "Keep playing").click()
    assert state(table).turn == 0
    button(page, "End turn").click()
    button(page, "End my turn anyway").click()
    expect(page.locator("#prompt")).to_have_text("Kari is playing.")

    page.goto(f"{table.get_absolute_url()}tv/")
    expect(page.locator("html")).to_have_attribute("data-connection", "online")
    expect(page.locator("#ring")).not_to_contain_class("is-fanned")


def test_cards_travel_and_a_medal_and_a_win_are_celebrated_unless_motion_is_reduced(open_page, berg):
    table = athlete_table([berg.child, berg.adult, berg.grandma], "R4|R1|R2", options={"medals": 1})
    winner = sit_down(open_page, berg.child, table)
    lively = sit_down(open_page, berg.adult, table, reduced_motion="no-preference")
    calm = sit_down(open_page, berg.grandma, table)
    for page in lively, calm:
        page.evaluate("""() => {
            window.inTheAir = new Set();
            const note = (changes) => changes.forEach((c) => c.addedNodes.forEach((n) => inTheAir.add(n.className)));
            new MutationObserver(note).observe(document.getElementById("sky"), { childList: true });
        }""")
    make(winner, Play(0, "R4", 0))
    button(winner, "Take the medal").click()
    for page, seen in (lively, ["card", "confetti", "medal"]), (calm, ["medal"]):
        expect(page.get_by_role("heading", name="Ola wins!")).to_be_visible()
        assert page.evaluate("[...inTheAir].sort()") == seen
    assert_accessible(calm)

    button(winner, "Rematch").click()
    button(calm, "Join the rematch").click()
    expect(calm.locator(".lobby__seat")).to_have_count(3)
    assert_accessible(calm)


def test_the_tutorial_teaches_holes_and_ends_with_a_medal_found_by_hints(open_page, berg):
    page = open_page(berg.child, "/tables/new/", size={"width": 360, "height": 640})
    assert_accessible(page)
    page.get_by_role("button", name="Learn it in five minutes").first.click()
    expect(page.locator("#coach")).to_contain_text("tap red 3, then yellow 3")
    expect(page.locator(".is-pointed")).to_have_attribute("data-card", "R3")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    button(page, "Table menu").click()
    button(page, "Quick").click()
    expect(button(page, "Quick")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    table = Table.objects.get()
    for step in dict.fromkeys(LESSON.steps):  # the whole pile's two steps are one gesture
        if step.move.seat == 0:
            expect(page.locator("#coach")).to_contain_text(str(step.text))
            assert_piles_in_sight(page)
            version = snapshot(table).version
            if LESSON.steps.count(step) > 1:
                expect(page.locator(".is-pointed")).to_have_text("All 2")
            for _ in range(1 if step.move.name == "end" else 2):
                page.locator(".is-pointed").click()
            await_version(page, version + 1)

    button(page, "Hint").click()
    expect(page.locator("#coach")).to_have_text("A medal is possible!")
    button(page, "First step").click()
    expect(page.locator("#coach li")).to_have_count(1)
    button(page, "Whole way").click()
    expect(page.locator("#coach li").nth(7)).to_be_attached()
    expect(button(page, "Hint")).to_be_disabled()
    assert_piles_in_sight(page)
    while snapshot(table).stage == "playing":
        version, is_last = snapshot(table).version, page.locator("#coach li").count() == 1
        for _ in range(1 if is_last else 2):
            page.locator(".is-pointed").click()
        await_version(page, version + 1)
    expect(page.get_by_role("link", name="Play a real game")).to_be_visible()
    assert not Game.objects.exists()


def test_one_tap_starts_a_game_against_the_computer_which_can_also_stand_in(open_page, berg):
    page = open_page(berg.adult, "/tables/new/")
    page.get_by_role("button", name="Play against the computer").first.click()
    expect(page.locator("#hand .card")).to_have_count(7)
    button(page, "Table menu").click()
    button(page, "Quick").click()
    button(page, "Let the computer play").click()
    expect(page.locator("#log")).to_contain_text("The computer now plays for Kari.")
    expect(page.locator("#log")).to_contain_text("Pixel")
    page.locator("#actions").get_by_role("button", name="Take my seat back").click()
    expect(page.locator("#log")).to_contain_text("Kari is back.")

    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Table menu").click()
    button(page, "Abandon").click()
    expect(page.locator("#prompt")).to_have_text("This game was abandoned.")
    page.get_by_role("link", name="Score book").click()
    expect(page.locator("main")).to_contain_text("Abandoned")
    assert Game.objects.get().with_stand_in


def test_a_turn_is_announced_by_sound_vibration_and_title_until_they_are_muted(open_page, berg):
    table = athlete_table([berg.adult, berg.child], "P1|R1", piles="Y4|B2|G7|O7|R10", stock="")
    mover, page = sit_down(open_page, berg.adult, table), sit_down(open_page, berg.child, table, sound=True)
    page.evaluate("""() => {
        window.alerts = { notes: 0, buzzes: 0 };
        const create = AudioContext.prototype.createOscillator;
        AudioContext.prototype.createOscillator = function () { alerts.notes++; return create.call(this); };
        navigator.vibrate = () => alerts.buzzes++;
    }""")
    page.locator("#prompt").click()
    make(mover, End(0))
    expect(page).to_have_title("● Your turn! · Athlete of the Year · Kortkveld")
    heard = page.evaluate("alerts")
    assert heard["notes"] >= 2
    assert heard["buzzes"] == 1

    button(page, "Table menu").click()
    for preference in "Sound", "Vibration", "Show my turn":
        page.get_by_label(preference).uncheck()
    page.keyboard.press("Escape")
    make(page, End(1))
    expect(mover.locator("#prompt")).to_contain_text("No card fits")
    make(mover, End(0))
    expect(page.locator("#prompt")).to_contain_text("No card fits")
    expect(page.locator("#log li").last).to_have_text("Kari ended the turn.")
    expect(page).to_have_title("Athlete of the Year · Kortkveld")
    assert page.evaluate("alerts") == heard
    assert hand_of(page) == ["R1"]


def test_the_question_before_ending_outlasts_a_reaction_but_not_the_turn(open_page, berg):
    table = athlete_table([berg.child, berg.adult], "R4 P1|R1")
    page, other = sit_down(open_page, berg.child, table), sit_down(open_page, berg.adult, table)
    button(page, "End turn").click()
    button(other, "Table talk").click()
    other.locator("#reactions [data-reaction=clap]").click()
    expect(page.locator("#log li").last).to_contain_text("Well played!")
    expect(page.locator("#still-fits")).to_be_visible()
    move_elsewhere(page, table, End(0))
    expect(page.locator("#still-fits")).to_be_hidden()
    expect(page.locator("#prompt")).to_have_text("Kari is playing.")


def test_a_child_wins_a_medal_with_a_free_play_that_is_never_spent_by_accident(open_page, berg):
    table = athlete_table([berg.child, berg.adult], "R4 P1|R1", options={"medals": 1, "handicaps": [1, 0]})
    page = sit_down(open_page, berg.child, table)
    star = page.locator("#star")
    make(page, Play(0, "P1", 4))
    expect(page.locator("#toast")).to_contain_text("tap the star first")
    assert state(table).free_plays == 1

    star.click()
    in_hand(page, "R4").drag_to(pile(page, 0))  # it fits, so the star stays
    expect(page.locator("#prompt")).to_contain_text("tap the star")
    expect(star).to_have_attribute("aria-pressed", "false")
    button(page, "End turn").click()
    expect(page.locator("#star-left")).to_be_visible()
    button(page, "Keep playing").click()

    star.click()
    in_hand(page, "P1").click()
    expect(page.locator(".pile.is-lit")).to_have_count(5)
    assert_accessible(page)
    pile(page, 4).click()
    expect(page.locator("#log li").last).to_contain_text("Ola used a free play")
    expect(star).to_be_disabled()
    button(page, "Undo").click()
    button(page, "Free play (1 left)").click()
    make(page, Play(0, "P1", 1))
    button(page, "Take the medal").click()
    expect(page.locator("#summary")).to_contain_text("Ola wins!")
    assert Game.objects.get().with_handicaps


def test_two_stars_and_a_hint_leave_the_buttons_in_one_row_and_the_hand_in_sight(open_page, berg):
    table = athlete_table(
        [berg.child, berg.adult],
        "R9 G4 G9 B2 B6 B10 P5|R1",
        "B1|G5|G1|O2|O7",
        "Y1 Y2",
        options={"handicaps": [2, 0]},
        hints=True,
    )
    page = sit_down(open_page, berg.child, table, size={"width": 360, "height": 640})
    for stage in ("Hint", "First step", "Whole way"):
        expect(button(page, stage)).to_be_enabled()
        assert (
            page.locator(".dock__actions").bounding_box()["height"] < 2 * button(page, stage).bounding_box()["height"]
        )
        button(page, stage).click()
    expect(page.locator(".coach")).to_contain_text("star")
    expect(in_hand(page, "P5")).to_be_in_viewport(ratio=0.95)
