"""Positions for the tests: written out, or small and random."""

from collections import Counter

from games.rules.athlete import ATHLETE
from games.rules.athlete.cards import DECK, NEIGHBOURS
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, RANK, RANKS, card_of, deck
from games.rules.kort_og_lang.melds import Meld, TableMeld
from games.rules.kort_og_lang.options import read_any_table


def cards(text):
    return tuple(text.split())


def athlete(hand, piles, other="P10", stock="P9 P8 P7", free_plays=0):
    """`piles` are parted by |, and an empty one is a hole."""
    return ATHLETE.begin(2, {"handicaps": [free_plays, 0]})._replace(
        phase="play",
        free_plays=free_plays,
        hands=(cards(hand), cards(other)),
        piles=tuple(map(cards, piles.split("|"))),
        stock=cards(stock),
    )


def meld(text):
    ranks = {RANK[card] for card in cards(text) if card != JOKER}
    return Meld("set" if len(ranks) == 1 else "run", cards(text))


def kort_og_lang(hand, *, own=(), table=(), discards="", options=None, **fields):
    """Seat 0 of four has drawn. `own` are its melds and `table` those of seat 1."""
    usual = {
        "phase": "act",
        "turn": 0,
        "turns": 8,
        "hands": (cards(hand), *[cards("2C 9D 4H KS")] * 3),
        "stock": cards("6D 6D 6C"),
        "discards": cards(discards),
        "melds": tuple(TableMeld(owner, meld(text)) for owner, texts in enumerate((own, table)) for text in texts),
    }
    return KORT_OG_LANG.begin(4, {"decks": 4, "jokers": 4, **(options or {})})._replace(**usual | fields)


def small_athlete(random, free_plays=0, most=4):
    """Few cards. Piles may be holes, or hold cards that do not fit each other."""
    left = random.sample(DECK, len(DECK))
    piles = [[left.pop()] if random.random() < 0.95 else [] for _ in range(5)]
    for pile in random.choices(piles, k=3):
        if pile:
            pile.append(next(card for card in left if card in NEIGHBOURS[pile[-1]] or random.random() < 0.1))
            left.remove(pile[-1])
    return athlete(" ".join(left[: random.randint(1, most)]), "|".join(map(" ".join, piles)), free_plays=free_plays)


def close_cards(random, size):
    """Cards of few ranks and suits, often round the corner, with twins and any number of jokers."""
    low, width = random.choice((2, 8, 10)), random.choice((3, 6, 9, 13))
    suits, jokers = random.choice(("H", "HHHS", "HS")), random.choice((0, 0.15, 0.3, 0.6))
    pool = [card_of(low + step, suit) for step in range(width) for suit in set(suits) for _ in range(suits.count(suit))]
    drawn = random.sample(pool, min(size, len(pool)))
    return tuple(JOKER if random.random() < jokers else card for card in drawn + [JOKER] * (size - len(drawn)))


def random_rules(random, most=8):
    """House rules with one contract of at most so many cards. Every rule that a solver must heed is drawn."""
    sets = runs = ()
    while not 0 < sum(sets) + sum(runs) <= most or len(sets) + len(runs) > 5:
        sets = random.choices((3, 3, 4, 5), k=random.randint(0, most // 3))
        runs = random.choices((3, 3, 4, 4, 5, 7), k=random.randint(0, most // 3))
    return {
        "contracts": [{"sets": sets, "runs": runs, "all_at_once": random.random() < 0.2}],
        "swap": random.choice(("runs", "none", "any")),
        "points": {rank: random.randint(0, 30) for rank in random.sample(RANKS, random.choice((0, 6)))},
        **{rule: random.random() < 0.5 for rule in ("wrap", "joker_limit", "wild_twos", "extra_melds")},
    }


def small_kort_og_lang(random, rounds=(1, 2, 3, 4), most=9, options=None):
    """A drawn hand, before or after laying down, beside melds that it may well go on."""
    while True:
        chosen, melds = options or {"wrap": random.random() < 0.5}, []
        rules = read_any_table(chosen)
        for _ in range(random.randint(0, 3)):
            low, suit = random.randrange(13), random.choice("HHS")
            run = [card_of(low + step, suit) for step in range(random.choice((rules.shortest_run, 5, 6, 12)))]
            kind, faces = ("run", run) if random.random() < 0.75 else ("set", run[:1] * 3)
            melds.append(Meld(kind, tuple(JOKER if random.random() < 0.25 else card for card in faces)))
        hand, owner = close_cards(random, random.randint(2, most)), int(random.random() < 0.75)
        too_many = Counter([*hand, *(card for each in melds for card in each.cards)]) - Counter(deck(4, 4))
        if not too_many and not any(rules.meld_fault(each) for each in melds):
            on_table = tuple(TableMeld(owner, each) for each in melds)
            return kort_og_lang(" ".join(hand), round=random.choice(rounds), melds=on_table, options=chosen)


def after(rules, state, moves):
    for move in moves:
        state, _ = rules.play(state, move, lambda cards: cards)
    return state
