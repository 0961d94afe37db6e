"""One picture of a replay: a position with every hand open, and what has just moved lit up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.bots.coach import MissedChance
from games.ledger.faces import Face
from games.ledger.kinds import contract_name
from games.rules.athlete.cards import DECK
from games.rules.cards import Card, Cards
from games.rules.kort_og_lang.cards import JOKER, PACK
from games.rules.kort_og_lang.melds import Meld
from games.rules.moves import Deal, Move, SeatMove
from games.tables.replays.narration import narrate
from games.tables.replays.timeline import Timeline

HAND_ORDER = {card: place for place, card in enumerate((*DECK, *PACK, JOKER))}
PILE_DEPTH = 4  # how many of a pile's cards are shown


class Shown(NamedTuple):
    card: Card
    is_lit: bool
    stands_for: Card = ""


class Pile(NamedTuple):
    cards: list[Shown]
    buried: int


class Seat(NamedTuple):
    person: Face
    hand: list[Shown]
    melds: list[list[Shown]]
    total: int
    round_score: int | None  # once the round has ended
    is_in_turn: bool
    is_knocking: bool
    has_won: bool


@dataclass(frozen=True)
class Frame:
    people: Sequence[Face]
    before: Any
    move: Move | None
    state: Any

    @classmethod
    def at(cls, timeline: Timeline, position: int, people: Sequence[Face]) -> "Frame":
        move = timeline.record.moves[position - 1] if position else None
        return cls(people, timeline.states[max(position - 1, 0)], move, timeline.states[position])

    @classmethod
    def way(cls, timeline: Timeline, chance: MissedChance, people: Sequence[Face]) -> list["Frame"]:
        """How it could have been done: where the player stood, and then a frame for each step."""
        state = timeline.states[chance.start]
        frames = [cls(people, state, None, state)]
        for move in chance.moves:
            after, _ = timeline.record.rules.play(state, move, lambda cards: cards)
            frames.append(cls(people, state, move, after))
            state = after
        return frames

    @property
    def mover(self) -> Face | None:
        return self.people[self.move.seat] if isinstance(self.move, SeatMove) else None

    @property
    def words(self) -> str:
        return narrate(self.before, self.move, self.state, [each.name for each in self.people]) if self.move else ""

    @property
    def contract(self) -> str:
        return contract_name(self.state.round) if hasattr(self.state, "round") else ""

    @property
    def piles(self) -> list[Pile]:
        return [self._pile(now, earlier) for now, earlier in zip(self.state.piles, self.before.piles, strict=True)]

    @property
    def discards(self) -> Pile:
        return self._pile(self.state.discards, self.before.discards)

    @property
    def seats(self) -> list[Seat]:
        state = self.state
        is_counted = bool(self.contract and state.scores) and state.phase in ("deal", "over")
        return [
            Seat(
                person=person,
                hand=self._lit(sorted(state.hands[seat], key=HAND_ORDER.__getitem__), self.before.hands[seat]),
                melds=list(self._melds(seat)),
                total=state.totals[seat],
                round_score=state.scores[-1][seat] if is_counted else None,
                is_in_turn=seat == state.turn and state.phase not in ("deal", "over"),
                is_knocking=seat in getattr(state, "knocks", ()),
                has_won=seat in state.winners,
            )
            for seat, person in enumerate(self.people)
        ]

    def _pile(self, now: Cards, earlier: Cards) -> Pile:
        return Pile(self._lit(now, earlier)[-PILE_DEPTH:], max(len(now) - PILE_DEPTH, 0))

    def _melds(self, seat: int) -> Iterator[list[Shown]]:
        earlier = dict(enumerate(meld.cards for _, meld in getattr(self.before, "melds", ())))
        for index, (owner, meld) in enumerate(getattr(self.state, "melds", ())):
            if owner == seat:
                yield self._meld(meld, earlier.get(index, ()))

    def _meld(self, meld: Meld, earlier: Cards) -> list[Shown]:
        shown = self._lit(meld.cards, earlier)
        if meld.kind == "set":
            return shown
        faces = zip(shown, meld.stands_for(), strict=True)
        return [each._replace(stands_for=face) if each.card == JOKER else each for each, face in faces]

    def _lit(self, now: Sequence[Card], earlier: Cards) -> list[Shown]:
        """The cards, with those lit that the move brought. A deal brings them all, so it lights none."""
        unaccounted = Counter(now if isinstance(self.move, Deal) else earlier)
        shown = []
        for card in now:
            unaccounted[card] -= 1
            shown.append(Shown(card, unaccounted[card] < 0))
        return shown
