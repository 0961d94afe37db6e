"""Tables for tests: at a chosen position, or played through from a record."""

from collections import Counter
from itertools import islice

from games.bots.selfplay import play_game
from games.rules.kort_og_lang.cards import deck
from games.rules.moves import Deal
from games.rules.reading import Node
from games.tables.models import Table
from games.tables.services import moves, opening
from games.tables.services.locking import lock_table
from games.tables.storage.snapshot import Snapshot
from tests.support import shuffles

ATHLETE, KORT_OG_LANG = "athlete", "kort-og-lang"


def cards(text):
    return text.split()


def snapshot(table):
    return Snapshot.of(Table.objects.get(pk=table.pk))


def state(table):
    return snapshot(table).state


def table_at(kind, occupants, start, *, options=None, **settings):
    """A running table whose cards are put as a record's `start` says."""
    settings.setdefault("host", occupants[0])
    table = opening.open_started_table(occupants[0].family, kind, occupants, options=options or {}, **settings)
    put_cards(table, start)
    return table


def put_cards(table, start):
    with lock_table(table.pk) as sitting:
        sitting.state = table.rules.begin(len(start["hands"]), table.options, Node(start, "start"))
        sitting.store(turn_version=sitting.version)


def athlete_table(occupants, hands, piles="Y4|B2|G7|O7|R10", stock="P4 P5 P6 P7 P8 P9 P10 G1 G2 G3", **settings):
    """`hands` and `piles` are cards with `|` between them."""
    start = {
        "turn": 0,
        "hands": [*map(cards, hands.split("|"))],
        "piles": [*map(cards, piles.split("|"))],
        "stock": cards(stock),
        "medals": settings.pop("medals", [0] * len(occupants)),
    }
    return table_at(ATHLETE, occupants, start, **settings)


def rummy_start(hands, round=1, melds=(), discards="2C", stock="3D 4D 5D 6D 7D 8D", **position):
    """Past the first lap, with seat 0 to draw. A meld is its owner, its kind and its cards."""
    return {
        "round": round,
        "turn": 0,
        "turns": 8,
        "hands": [*map(cards, hands.split("|"))],
        "melds": [{"owner": owner, "kind": kind, "cards": cards(text)} for owner, kind, text in melds],
        "discards": cards(discards),
        "stock": cards(stock),
        **position,
    }


def rummy_table(occupants, hands, *, options=None, knock_window=0, hints=False, occasion=None, **position):
    settings = {"options": options, "knock_window": knock_window, "hints": hints, "occasion": occasion}
    return table_at(KORT_OG_LANG, occupants, rummy_start(hands, **position), **settings)


def played_table(kind, occupants, *, seed=1, options=None, up_to=None, **settings):
    """A table that has made the moves of a game between computer players, or the first of them."""
    record = play_game(kind, ["normal"] * len(occupants), seed, options=options)
    shuffles.stack_from(record)
    table = opening.open_started_table(
        occupants[0].family, kind, occupants, options=record.options, knock_window=0, **settings
    )
    for move in islice(record.moves, 1, up_to):
        if isinstance(move, Deal):
            with lock_table(table.pk) as sitting:
                moves.deal(sitting)
        else:
            moves.make_move(table.pk, move.seat, [move])
    shuffles.stack([])
    return Table.objects.get(pk=table.pk)


def crowded_rummy(occupants, **settings):
    """Eight players in round 10: seven have laid down four melds each, and the first holds 25 cards."""
    ranks = cards("A 2 3 4 5 6 7 8 9 10 J Q K") * 3
    melds = []
    for owner in range(1, 8):
        for rank in ranks[owner * 3 : owner * 3 + 3]:
            melds.append((owner, "set", " ".join(rank + suit for suit in ("SHD", "CHD", "SCH", "SDC")[owner % 4])))
        run = [rank + "SHDC"[owner % 4] for rank in ranks[owner * 2 : owner * 2 + 5 + owner % 2]]
        run[2] = "JK" if owner % 3 else run[2]
        melds.append((owner, "run", " ".join(run)))
    mine = "AS 2S 3S 5S 9S QS AH 2H 3H 10H JH KH 2C 3C 6C 8C JC QC AD 2D 3D 10D JD KD JK"
    hands = "|".join([mine, "KC", "KS 10C", "AC", "JK 9C", "QD JS", "10S", "AC 9D"])
    return rummy_table(occupants, hands, round=10, melds=melds, discards="QH", stock="KS KC JK", **settings)


def crowded_athlete(occupants, **settings):
    """Five players, deep piles, and twenty cards in the first hand."""
    hands = "R1 R2 R3 R8 O1 O2 O9 O10 Y1 Y7 Y8 G2 G3 G10 B5 B8 B9 P1 P6 P10|R4 O3 Y2|Y9 G1|B10 P2 P7 G9|R9"
    piles = "Y3 Y4 Y5 Y6 R6 R5 O5 O4|B1 B2 B3 B4|G4 G5 G6 G7|O6 O7 R7 B7 B6|P9 P8"
    return athlete_table(occupants, hands, piles, "P3 P4 P5 R10 Y10 G8 O8", medals=[3, 1, 4, 0, 2], **settings)


def unhurried(table, *, turn_timer=0):
    """Make a running table one that is played over days."""
    return set_up(table, is_unhurried=True, knock_window=0, turn_timer=turn_timer)


def set_up(table, **settings):
    """Change what is otherwise settled in the lobby."""
    with lock_table(table.pk) as sitting:
        sitting.store(**settings)
        sitting.setup_changed()
    return Table.objects.get(pk=table.pk)


def stack_rummy(hands, then):
    """Have the next deal give these hands, and after them the upcard and the top of the stock."""
    chosen = [*cards(hands.replace("|", " ")), *cards(then)]
    shuffles.stack([[*chosen, *(Counter(deck(3, 3)) - Counter(chosen)).elements()]])


def let_pass(table, seconds):
    """Move everything that the table remembers of time this far into the past."""
    with lock_table(table.pk) as sitting:
        flow = sitting.flow
        nudges = tuple(nudge._replace(at=nudge.at - seconds) for nudge in flow.nudges)
        sitting.remember(since=flow.since - seconds, reminded=flow.reminded - seconds, nudges=nudges)
