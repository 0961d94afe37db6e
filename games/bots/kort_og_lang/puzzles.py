"""Going-out puzzles: the other seat is down, and the hand holds the contract and cards for the melds."""

from collections import defaultdict
from copy import deepcopy
from random import Random
from typing import Any

from games.bots.kort_og_lang.bags import bag_of
from games.bots.kort_og_lang.spans import span_of, spans
from games.bots.puzzles import PuzzleMaker
from games.rules.cards import Card
from games.rules.errors import Malformed
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, PACK, RANK, SUITS, card_of
from games.rules.kort_og_lang.contracts import CONTRACTS, MIN_RUN, MIN_SET
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Draw
from games.rules.kort_og_lang.state import State
from games.rules.records import Record

ROUNDS = ((1, 2), (2, 3), (4,), (4, 6), (6, 7), (7, 9), (7, 9))  # for each level
BEYOND = (2, 3, 3, 4, 4, 4, 5)  # cards to lay off, beside the contract and the discard
JOKERS = 0.13  # as a share of the cards
MOST_JOKERS = 3  # in the hand
SUITS_OF_RUNS = (4, 2, 2, 1, 1, 1, 1)  # the fewer, the more cards seem to belong in two places
JOKER_SHYNESS = 4  # how much likelier a meld is to be seen than one that takes one more joker


class GoingOutPuzzles(PuzzleMaker):
    """No solution needs to go round the corner, which not every family allows."""

    rules = KORT_OG_LANG

    def draft(self, level: int, random: Random) -> Record | None:
        number = random.choice(ROUNDS[level])
        suits = "".join(random.sample(SUITS, SUITS_OF_RUNS[level]))
        own, table = (contract_melds(number, False, JOKERS, random, suits) for _ in range(2))
        hand = [card for meld in own for card in meld.cards] + [random.choice(PACK)]
        hand += lay_offs(own + table, len(own), BEYOND[level], False, JOKERS, random)
        if hand.count(JOKER) > MOST_JOKERS:
            return None
        random.shuffle(hand)  # or their order would give the solution away
        others = random.sample(PACK, 24)
        start = {
            "round": number,
            "turn": 0,
            "hands": [hand[1:], others[:3]],
            "melds": [meld.to_json() | {"owner": 1} for meld in table],
            "discards": others[3:4],
            "stock": [hand[0], *others[4:]],
        }
        return self._dealt(start)

    def varied(self, puzzle: Record, random: Random) -> Record | None:
        """One card of the hand is exchanged, if there is still a way out."""
        start: Any = deepcopy(puzzle.start)
        hand = start["hands"][0]
        hand[random.randrange(len(hand))] = random.choice(PACK)
        strictest = self._dealt(start, wrap=False)
        return self._dealt(start) if strictest and self.solution_length(strictest) else None

    def _dealt(self, start: dict[str, Any], *, wrap: bool = True) -> Record | None:
        record = self._record({"rounds": [start["round"]], "decks": 4, "wrap": wrap}, start, Draw(0))
        try:
            record.first_state()
        except Malformed:  # more of one card than the decks have
            return None
        return record

    def stumbles_through(self, state: State, random: Random) -> bool:
        """It lays down the first melds that it sees, and then swaps and lays off whatever it can."""
        hand, melds = list(state.hands[0]), [meld for _owner, meld in state.melds]
        for find in [_runs_in] * state.contract.runs + [_sets_in] * state.contract.sets:
            if not (found := find(hand)):
                return False
            melds += random.choices(found, [JOKER_SHYNESS ** -meld.cards.count(JOKER) for meld in found])
            for card in melds[-1].cards:
                hand.remove(card)
        return len(_left_over(hand, melds, random)) <= 1


def _runs_in(hand: list[Card]) -> list[Meld]:
    """With a joker only where a card is missing."""
    bag, jokers = bag_of(hand), min(hand.count(JOKER), MIN_RUN - 1)
    runs = (run for run in spans(MIN_RUN, True) if (run.faces & ~bag).bit_count() <= jokers)
    return [Meld("run", tuple(card if card in hand else JOKER for card in run.cards)) for run in runs]


def _sets_in(hand: list[Card]) -> list[Meld]:
    by_rank = defaultdict[int, list[Card]](list)
    for card in hand:
        if card != JOKER:
            by_rank[RANK[card]].append(card)
    sets = ((*cards, *[JOKER] * hand.count(JOKER))[:MIN_SET] for cards in by_rank.values())
    return [Meld("set", cards) for cards in sets if len(cards) == MIN_SET]


def _left_over(hand: list[Card], melds: list[Meld], random: Random) -> list[Card]:
    """The real cards that find no home. A joker always does, so it is kept until it can bridge a gap."""
    left = [card for card in hand if card != JOKER]
    jokers = len(hand) - len(left)
    for card in (card for meld in melds if meld.kind == "run" for card in meld.stands_for() if card not in meld.cards):
        if card in left:
            left.remove(card)
            jokers += 1
    runs = [span_of(meld) for meld in melds if meld.kind == "run"]
    while ways := [
        (longer.length - run.length - 1, random.random(), card, index, longer)
        for index, run in enumerate(runs)
        for card in left
        for longer in run.reaching(card, True)
        if longer.length - run.length - 1 <= jokers
    ]:
        gap, _luck, card, index, longer = min(ways)
        runs[index] = longer
        left.remove(card)
        jokers -= gap
    ranks = {RANK[card] for meld in melds if meld.kind == "set" for card in meld.cards if card != JOKER}
    return [card for card in left if RANK[card] not in ranks]


def contract_melds(number: int, wrap: bool, jokers: float, random: Random, suits: str = SUITS) -> list[Meld]:
    melds: list[Meld] = []
    while len(melds) < sum(CONTRACTS[number]):
        rank, suit = RANK[random.choice(PACK)], random.choice(suits)
        if len(melds) < CONTRACTS[number].sets:
            meld = Meld("set", tuple(card_of(rank, random.choice(SUITS)) for _ in range(MIN_SET)))
        else:
            meld = Meld("run", tuple(card_of(rank + place, suit) for place in range(MIN_RUN)))
        meld = meld._replace(cards=tuple(JOKER if random.random() < jokers else card for card in meld.cards))
        if not meld.fault(wrap):
            melds.append(meld)
    return melds


def lay_offs(melds: list[Meld], own: int, count: int, wrap: bool, jokers: float, random: Random) -> list[str]:
    """Cards that go on the melds. Now and then one is instead the card that frees a joker to go there."""
    swaps = [card for meld in melds[own:] for card in PACK if meld.joker_place(card) is not None]
    cards = []
    for _ in range(count):
        index = random.randrange(len(melds))
        faces = (JOKER,) if random.random() < jokers else PACK
        longer = [(card, melds[index].extended(card, end)) for card in faces for end in ("low", "high")]
        if legal := [each for each in longer if not each[1].fault(wrap)]:
            card, melds[index] = random.choice(legal)
            cards.append(swaps.pop() if swaps and random.random() < 0.5 else card)
    return cards
