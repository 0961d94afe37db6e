"""Reading aloud. A headless browser has no voices, so it is given some, which write down what they say."""

import pytest
from playwright.sync_api import expect

from games.rules.kort_og_lang.moves import Discard, Draw
from games.tables.services.moves import make_move
from games.tables.services.opening import open_lesson
from tests.support.pages import assert_accessible
from tests.support.playing import in_hand, move_elsewhere
from tests.support.tables import rummy_table

# Like an iPad's: the voices come late, and nothing is said until something has been asked for within a tap.
VOICES = """
    let [voices, isAllowed] = [[], false];
    window.said = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    window.install = (...added) => {
        voices = [...voices, ...added.map(([lang, localService]) => ({ lang, localService, default: false }))];
        speechSynthesis.dispatchEvent(new Event("voiceschanged"));
    };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = (utterance) => {
        if (!(isAllowed ||= window.event?.type === "click")) return;
        said.push(`${utterance.voice.lang}: ${utterance.text}`);
        utterance.onstart();
    };
"""


@pytest.fixture
def listen(open_page):
    def listen(player, table, **options):
        page = open_page(player, **options)
        page.add_init_script(VOICES)
        page.goto(table.get_absolute_url())
        return page

    return listen


def heard(page):
    """What has been said since the last time, once there is something."""
    return page.wait_for_function("() => said.length && said.splice(0)").json_value()


def test_a_tutorial_is_read_only_by_a_voice_on_the_device_that_speaks_its_language(listen, berg):
    page = listen(berg.child, open_lesson(berg.child, "athlete"), locale="nb-NO")
    speaker, coach = page.get_by_role("button", name="Les høyt"), page.locator(".coach__text")
    page.evaluate("install(['en-GB', true], ['nb-NO', false])")
    expect(coach).to_be_visible()
    expect(speaker).to_be_hidden()

    page.evaluate("install(['no_NO', true])")
    speaker.click()
    assert heard(page) == [f"no_NO: {coach.inner_text().strip()}"]
    assert_accessible(page)
    in_hand(page, "R3").click()
    page.locator(".is-pointed").click()
    (second_step,) = heard(page)
    assert "blå 3" in second_step

    page.reload()
    page.evaluate("install(['no_NO', true])")
    page.get_by_role("heading", level=1).click()
    assert heard(page) == [second_step]


def test_a_player_hears_her_own_prompts_hints_and_questions_with_the_cards_as_words(listen, berg):
    hands = "9S 9H 9D 8S 8H 8D JK|AS 2H 3C"
    table = rummy_table([berg.grandma, berg.child], hands, turn=1, stock="4D 5D 6D 7D", hints=True)
    page = listen(berg.grandma, table)
    page.evaluate("install(['en-GB', true])")
    page.get_by_role("button", name="Table menu").click()
    page.get_by_role("checkbox", name="Read aloud").check()
    page.keyboard.press("Escape")
    heard(page)

    move_elsewhere(page, table, Draw(1), Discard(1, "AS"))
    expect(page.locator("#prompt")).to_contain_text("Your turn!")
    news = heard(page)
    assert news[-1] == f"en-GB: {page.locator('#prompt').inner_text()}"
    assert "is playing" not in "".join(news)
    in_hand(page, "JK").click()
    page.locator("#discards").click()
    assert heard(page)[0].startswith("en-GB: Draw first.")
    make_move(table.pk, 0, [Draw(0)])
    heard(page)
    page.locator("#discards").click()
    assert heard(page) == ["en-GB: Discard a joker? It can stand for any card."]
    page.keyboard.press("Escape")

    advice = []
    for stage in ("Hint", "First step"):
        page.get_by_role("button", name=stage).click()
        advice += heard(page)
    assert advice[0] == "en-GB: You can lay down."
    assert advice[1].startswith("en-GB: Lay down these: ")
    assert "9 of hearts, " in advice[1]
    assert len(advice) == 2
