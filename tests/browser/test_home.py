from playwright.sync_api import expect

from games.rules.athlete.moves import End
from games.tables.services.moves import make_move
from games.tables.services.opening import open_started_table


def test_the_home_page_follows_the_family_and_calls_you_to_your_turn(open_page, berg):
    child, adult = open_page(berg.child, "/"), open_page(berg.adult, "/")
    expect(child.get_by_role("heading", name="Welcome to the table")).to_be_visible()

    adult.get_by_role("button", name="Open a table").first.click()
    invitation = child.get_by_role("link", name="Waiting for players")
    expect(invitation).to_contain_text("Kari")
    invitation.focus()

    table = open_started_table(berg.family, "athlete", [berg.grandma, berg.child], options={})
    expect(child.get_by_role("link", name="Åse is in turn")).to_be_visible()
    expect(invitation).to_be_focused()

    make_move(table.pk, 0, [End(0)])
    expect(child).to_have_title("Your turn! · Kortkveld")
    child.get_by_role("link", name="Your turn!").click()
    child.wait_for_url(f"**{table.get_absolute_url()}")


def test_one_tap_deals_a_game_or_a_lesson(open_page, berg):
    page = open_page(berg.child, "/")
    page.get_by_role("button", name="Play against the computer").last.click()
    page.wait_for_url("**/tables/*/")

    page.goto("/")
    page.get_by_role("link", name="Read the rules").first.click()
    page.get_by_role("button", name="Learn it in five minutes").first.click()
    page.wait_for_url("**/tables/*/")
    dealt = berg.family.tables.order_by("pk").values_list("kind", "stage", "is_lesson")
    assert list(dealt) == [("kort-og-lang", "playing", False), ("athlete", "playing", True)]
