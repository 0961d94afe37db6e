"""A turn being planned: the hand and the melds as they would be after the moves so far."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from games.bots.kort_og_lang.spans import Span, span_of
from games.rules.cards import Card, replaced
from games.rules.kort_og_lang.cards import JOKER, POINTS, RANKS
from games.rules.kort_og_lang.melds import Kind, Meld, RunEnd
from games.rules.kort_og_lang.moves import LayDown, LayOff, Swap
from games.rules.moves import Move

ENDS: dict[str, tuple[RunEnd | None, ...]] = {"set": (None,), "run": ("high", "low")}


class Turn:
    def __init__(
        self,
        seat: int,
        hand: Iterable[Card],
        melds: Iterable[Meld],
        wrap: bool,
        swap: str = "runs",
        costs: Mapping[Card, int] = POINTS,
    ) -> None:
        self.seat, self.wrap, self.swap, self.costs = seat, wrap, swap, costs
        self.hand = sorted(hand)
        self.melds = list(melds)
        self.moves: list[Move] = []

    def lay_down(self, melds: Sequence[Meld]) -> None:
        for meld in melds:
            for card in meld.cards:
                self.hand.remove(card)
        self.melds += melds
        self.moves.append(LayDown(self.seat, tuple(melds)))

    def lay_off(self, card: Card, index: int, end: RunEnd | None) -> None:
        self.hand.remove(card)
        self.melds[index] = self.melds[index].extended(card, end)
        self.moves.append(LayOff(self.seat, card, index, end))

    def places_for(self, card: Card) -> Iterator[tuple[int, RunEnd | None]]:
        """Where the card can be laid off. Runs come first, since a card there may open the way for another."""
        for kind in ("set", "run") if card == JOKER else ("run", "set"):
            for index, meld in enumerate(self.melds):
                if meld.kind == kind:
                    yield from ((index, end) for end in ENDS[kind] if _is_meld(meld.extended(card, end), self.wrap))

    def swap_jokers(self) -> None:
        self.swap_in("run", keep=Counter())
        self.swap_in("set", keep=Counter())

    def swap_in(self, kind: Kind, keep: Counter[Card]) -> None:
        """Free all the jokers that the rules and the hand can from melds of one kind."""
        if self.swap == "none" or (kind == "set" and self.swap != "any"):
            return
        for index in [index for index, meld in enumerate(self.melds) if meld.kind == kind and JOKER in meld.cards]:
            for card in [card for card in self.hand if card != JOKER]:
                meld = self.melds[index]
                place = meld.joker_place(card) if kind == "run" else meld.first_joker_for(card)
                if place is not None and self.hand.count(card) > keep[card]:
                    self.hand[self.hand.index(card)] = JOKER
                    self.melds[index] = Meld(kind, replaced(meld.cards, place, card))
                    self.moves.append(Swap(self.seat, card, index))

    def lengthen(self, index: int, goal: Span) -> None:
        """Lay off on a run until it is as long as the goal, with jokers for the cards that the hand lacks."""
        run = span_of(self.melds[index])
        below = (run.low - goal.low) % len(RANKS)
        for card in reversed(goal.cards[:below]):
            self.lay_off(card if card in self.hand else JOKER, index, "low")
        for card in goal.cards[below + run.length :]:
            self.lay_off(card if card in self.hand else JOKER, index, "high")

    def lay_off_real_cards(self) -> None:
        while fitting := [(card, *place) for card in self.hand if card != JOKER for place in self.places_for(card)]:
            self.lay_off(*min(fitting, key=lambda each: self.melds[each[1]].kind == "set"))

    def lay_off_jokers(self, mostly_real: bool = False) -> None:
        """`mostly_real` is for melds that are yet to be laid down under the limit on jokers."""

        def allowed(place: tuple[int, RunEnd | None]) -> bool:
            return not mostly_real or self.melds[place[0]].extended(JOKER, None).is_mostly_real()

        while JOKER in self.hand and (place := next(filter(allowed, self.places_for(JOKER)), None)):
            self.lay_off(JOKER, *place)

    def bridge_gaps(self) -> None:
        """Spend jokers on reaching cards that lie a little beyond a run's end, the dearest for a joker first."""
        while JOKER in self.hand and (bridges := list(self._bridges())):
            self.lengthen(*max(bridges)[1:])
            self.lay_off_real_cards()

    def _bridges(self) -> Iterator[tuple[float, int, Span]]:
        runs = ((index, span_of(meld)) for index, meld in enumerate(self.melds) if meld.kind == "run")
        for index, run in runs:
            for goal in (goal for card in self.hand if card != JOKER for goal in run.reaching(card, self.wrap)):
                added = [card for card in goal.cards if card not in run.cards]
                held = [card for card in added if card in self.hand]
                if (gaps := len(added) - len(held)) <= self.hand.count(JOKER):
                    yield sum(self.costs[card] for card in held) / max(gaps, 1), index, goal

    def shed(self) -> None:
        """Get rid of all that the melds will take."""
        self.swap_jokers()
        self.lay_off_real_cards()
        self.bridge_gaps()
        self.lay_off_jokers()


def share_real_cards(melds: list[Meld], wrap: bool) -> list[Meld] | None:
    """Give each meld of nothing but jokers a real card from another, if there are enough to go round."""
    melds = melds.copy()
    for index, meld in enumerate(melds):
        if _real_places(meld):
            continue
        giver = next((at for at, other in enumerate(melds) if len(_real_places(other)) > 1), None)
        if giver is None:
            return None
        kind, cards = melds[giver]
        place = _real_places(melds[giver])[0]
        melds[giver] = Meld(kind, replaced(cards, place, JOKER))
        mended = (Meld(meld.kind, replaced(meld.cards, at, cards[place])) for at in range(len(meld.cards)))
        melds[index] = next(each for each in mended if _is_meld(each, wrap))
    return melds


def _is_meld(meld: Meld, wrap: bool) -> bool:
    """Its length is taken to be enough."""
    return not meld.fault(wrap, shortest=len(meld.cards))


def _real_places(meld: Meld) -> list[int]:
    return [place for place, card in enumerate(meld.cards) if card != JOKER]
