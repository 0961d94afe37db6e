"""Playing through the page, as a person would: by tapping, or with the keyboard."""

import json

from playwright.sync_api import expect

from games.rules.athlete.moves import Play, Shift
from games.rules.kort_og_lang.moves import Allow, Discard, Draw, LayDown, LayOff, Swap, Take
from games.tables.services.moves import make_move


def click(locator):
    locator.click()


def press_enter(locator):
    locator.press("Enter")


def in_hand(page, card):
    return page.locator(f'#hand [data-card="{card}"]:not(.is-slotted)').first


def hand_of(page):
    return page.locator("#hand .card").evaluate_all("cards => cards.map(card => card.dataset.card)")


def pile(page, number):
    return page.locator(f"#pile-{number} :is(.card:last-child, .card-slot)")


def await_version(page, version):
    page.wait_for_function("version => Number(document.getElementById('room').dataset.version) >= version", arg=version)


def sit_down(open_page, player, table, **options):
    """Open the table, and wait until its socket is up."""
    page = open_page(player, table.get_absolute_url(), **options)
    expect(page.locator("html")).to_have_attribute("data-connection", "online")
    return page


def make_moves(table, *moves):
    for move in moves:
        make_move(table.pk, move.seat, [move])


def move_elsewhere(page, table, *moves):
    """The server hears no broadcast from the tests' process, so the page is made to ask now, not at its next ping."""
    make_moves(table, *moves)
    page.evaluate("dispatchEvent(new Event('focus'))")


def make(page, move, tap=click):
    match move:
        case Play():
            tap(in_hand(page, move.card))
            tap(pile(page, move.pile))
        case Shift():
            tap(pile(page, move.source))
            tap(pile(page, move.target))
        case Draw():
            tap(page.locator("#stock button"))
        case Take():
            tap(page.locator("#discards button"))
        case Discard():
            is_asked = move.card == "JK" and page.locator("#dealt .card").count() > 1
            tap(in_hand(page, move.card))
            tap(page.locator("#discards button"))
            if is_asked:
                tap(page.locator('#discard-joker [value="yes"]'))
        case LayDown():
            _lay_down(page, move, tap)
        case LayOff() | Swap():
            _add_to_meld(page, move, tap)
        case Allow():
            tap(page.locator(f'[data-move="allow"][data-to="{move.to}"]'))
        case _:
            tap(page.locator(f'[data-move="{move.name}"]'))


def _lay_down(page, move, tap):
    """Fill each slot with its cards, last first, and answer any question about jokers."""
    slots = {kind: iter(page.locator(f'.slot[data-kind="{kind}"]').all()) for kind in ("set", "run")}
    for meld in move.melds:
        slot = next(slots[meld.kind])
        for card in reversed(meld.cards):
            if not page.locator(".slot.is-open").count():
                tap(slot.locator(".slot__toggle"))
            tap(in_hand(page, card))
        if page.locator(".slot.is-open").count():
            tap(slot.locator(".slot__toggle"))
    tap(page.locator('[data-move="meld"]'))
    for meld in move.melds:
        if meld.kind == "run" and "JK" in (meld.cards[0], meld.cards[-1]) and len(meld.cards) < 13:
            faces = meld.stands_for()
            tap(page.locator("#choice[open] form button", has_text=f"{faces[0][:-1]} – {faces[-1][:-1]}"))


def _add_to_meld(page, move, tap):
    offers = json.loads(page.locator("#offers").text_content())["moves"]
    ways = [offer for offer in offers if offer[1:3] == [move.card, move.meld]]
    tap(in_hand(page, move.card))
    tap(page.locator(f'[data-meld="{move.meld}"]'))
    if len(ways) > 1:
        wanted = "Swap" if isinstance(move, Swap) else f"{move.end} end"
        tap(page.locator("#choice[open] form button", has_text=wanted))
