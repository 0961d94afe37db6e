"""Makes the README's pictures: `make screenshots`. Its name keeps it out of an ordinary test run."""

from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import Player
from accounts.services.players import add_player
from games.demo.loading import load
from games.ledger.services.games import record_round
from games.ledger.services.pads import open_pad
from games.rules.kort_og_lang.cards import PACK
from games.rules.kort_og_lang.moves import Discard, Draw, LayOff
from games.tables.services.moves import make_move
from tests.support.pages import TV
from tests.support.playing import in_hand, sit_down
from tests.support.tables import KORT_OG_LANG, athlete_table, crowded_rummy, rummy_table

IMAGES = settings.BASE_DIR / "docs" / "images"
PHONE = {"size": {"width": 390, "height": 760}, "device_scale_factor": 1.5}


def save(page, name):
    page.wait_for_load_state("networkidle")
    expect(page.locator(".is-away")).to_have_count(0)
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def test_make_the_pictures(open_page):
    load()
    me = Player.objects.get(user__username="ola")
    relatives = list(me.family.players.exclude(pk=me.pk).exclude(role="guest")[:7])
    relatives += [add_player(me.family, name) for name in ("Liv", "Sindre", "Tuva")][: 7 - len(relatives)]
    host = next(player for player in relatives if player.user and player.role == "adult")

    def seated(table):
        """The others play on one device, so that they show as connected."""
        table.seats.exclude(player=me).exclude(player=None).update(holder=host)
        sit_down(open_page, host, table)
        return sit_down(open_page, me, table, **PHONE)

    hands = "R8 O2 Y7 G10 B5 P1 P6|R4 O3 Y2 G1 G2|Y9 B10 P2 P7|R9 R1 R2 R3 O9 O10"
    piles = "Y5 R5 O5 O4|B2 B3 B4|G6 G7|B6|P9 P8"
    stock = "P3 P4 P5 R10 Y10 G8 O8 Y1 Y3 Y4 Y6 R6 R7 B1 B7 B8 B9"
    page = seated(athlete_table([me, *relatives[:3]], hands, piles, stock, medals=[3, 1, 4, 2], hints=True))
    in_hand(page, "B5").click()
    save(page, "medal-game")

    melds = [(1, "set", "QS QH QC"), (1, "run", "8C 9C JK JC QC"), (3, "set", "4S 4D 4C"), (3, "run", "QD KD AD 2D 3D")]
    hands = "9S 9D 3H 4H JK 6H 7H KS AC 10S|9H 2S 5S|4S 5S 6S 7S 8D 8D KH KH|6S 7S"
    scores = [[0, 14, 22, 9], [31, 0, 17, 40], [12, 25, 0, 18]]
    table = rummy_table([me, *relatives[:3]], hands, round=4, turn=1, melds=melds, scores=scores, stock=" ".join(PACK))
    for move in Draw(1), Discard(1, "9H"):
        make_move(table.pk, 1, [move])
    page = seated(table)
    for slot, cards in enumerate((["9S", "9D"], ["3H", "4H", "JK", "6H", "7H"])):
        for card in cards:
            in_hand(page, card).click()
            page.locator(".slot").nth(slot).click()
    save(page, "kort-og-lang")

    scores = [[(seat * 7 + number * 13) % 61 * (seat != number % 8) for seat in range(8)] for number in range(9)]
    table = crowded_rummy([me, *relatives], turn=1, scores=scores)
    page = seated(table)
    for move in Draw(1), LayOff(1, "KC", 12):
        make_move(table.pk, 1, [move])
    save(open_page(me, reverse("tables:tv", args=[table.pk]), size=TV, device_scale_factor=0.75), "tv")

    pad = open_pad(me.family, KORT_OG_LANG, [me, *relatives[:3]], options={})
    for number, row in enumerate([[0, 14, 22, 9], [31, 0, 17, 40], [12, 25, 0, 18]], 1):
        record_round(pad, number, row, contract=number, out=row.index(0))
    save(open_page(me, pad.get_absolute_url(), **PHONE), "score-pad")
    save(open_page(me, reverse("seasons:current"), color_scheme="dark", **PHONE), "season")
