"""One picture of a replay: a position with every hand open, and what has just moved lit up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from config.ui.templatetags import ui
from games.bots.base import MissedChance
from games.ledger.faces import Face
from games.rules.cards import Card
from games.rules.moves import Deal, Move, SeatMove
from games.tables.replays.timeline import Timeline

PILE_DEPTH = 4  # how many of a pile's cards are shown


class Shown(NamedTuple):
    card: Card
    is_lit: bool
    stands_for: Card = ""

    def __html__(self) -> str:
        return ui.card(self.card, self.stands_for, lit=self.is_lit)


class Pile(NamedTuple):
    cards: list[Shown]
    buried: int


class Seat(NamedTuple):
    person: Face
    hand: list[Shown]
    laid: list[list[Shown]]
    total: int
    round_score: int | None  # once the round has ended
    is_in_turn: bool
    has_won: bool


@dataclass(frozen=True)
class Frame:
    timeline: Timeline
    people: Sequence[Face]
    before: Any
    move: Move | None
    state: Any

    @classmethod
    def at(cls, timeline: Timeline, position: int, people: Sequence[Face]) -> "Frame":
        move = timeline.record.moves[position - 1] if position else None
        return cls(timeline, people, timeline.states[max(position - 1, 0)], move, timeline.states[position])

    @classmethod
    def way(cls, timeline: Timeline, chance: MissedChance, people: Sequence[Face]) -> list["Frame"]:
        """How it could have been done: where the player stood, and then a frame for each step."""
        state = timeline.states[chance.start]
        frames = [cls(timeline, people, state, None, state)]
        for move in chance.moves:
            after, _ = timeline.record.rules.play(state, move, lambda cards: cards)
            frames.append(cls(timeline, people, state, move, after))
            state = after
        return frames

    @property
    def mover(self) -> Face | None:
        return self.people[self.move.seat] if isinstance(self.move, SeatMove) else None

    @property
    def words(self) -> str:
        if isinstance(self.move, SeatMove):
            return self.timeline.replay.narrate(self, self.move)
        return _("The cards are dealt") if self.move else ""

    @property
    def piles(self) -> list[Pile]:
        now, earlier = map(self.timeline.replay.piles, (self.state, self.before))
        return [
            Pile(self.lit(pile, was)[-PILE_DEPTH:], max(len(pile) - PILE_DEPTH, 0))
            for pile, was in zip(now, earlier, strict=True)
        ]

    @property
    def seats(self) -> list[Seat]:
        state, replay, order = self.state, self.timeline.replay, self.timeline.replay.card_order
        is_in_play = state.phase not in ("deal", "over")
        hands = [sorted(hand, key=order.index) for hand in state.hands] if order else state.hands
        return [
            Seat(
                person=person,
                hand=self.lit(hands[seat], self.before.hands[seat]),
                laid=replay.laid(self, seat),
                total=state.totals[seat],
                round_score=state.scores[-1][seat] if state.scores and not is_in_play else None,
                is_in_turn=seat == state.turn and is_in_play,
                has_won=seat in state.winners,
            )
            for seat, person in enumerate(self.people)
        ]

    def lit(self, now: Sequence[Card], earlier: Sequence[Card]) -> list[Shown]:
        """The cards, with those lit that the move brought. A deal brings them all, so it lights none."""
        unaccounted = Counter(now if isinstance(self.move, Deal) else earlier)
        shown = []
        for card in now:
            unaccounted[card] -= 1
            shown.append(Shown(card, unaccounted[card] < 0))
        return shown
