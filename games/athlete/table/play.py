from collections.abc import Sequence
from itertools import takewhile

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from config.runtime.refusal import Refused
from games.athlete.table.lesson import LESSON
from games.bots.athlete.levels import PLAYERS
from games.rules.athlete import ATHLETE, moves
from games.rules.athlete.cards import is_free
from games.rules.athlete.state import State
from games.rules.moves import Move
from games.rules.reading import Json, Node
from games.tables.play import Play, RoundEnd
from games.tables.storage.memory import Event


class AthletePlay(Play):
    rules = ATHLETE
    computer_players = PLAYERS
    lesson = LESSON

    pitch = _("Play all your cards to win a medal. For 2 to 5 players from about seven years.")
    sample_cards = "R4 Y4 Y5"
    youngest_first = True

    def describe_length(self, house_rules: Json) -> str:
        count = house_rules["medals"]
        return ngettext("%(count)s medal wins", "%(count)s medals win", count) % {"count": count}

    def read_gesture(self, state: State, nodes: Sequence[Node]) -> list[Move]:
        """A free play is spent only by a move that says `"free": true`, never by a slip of the finger."""
        gesture = super().read_gesture(state, nodes)
        for move, node in zip(gesture, nodes, strict=True):
            if not (state.free_plays and move.reversible):
                break
            before, state = state, ATHLETE.apply(state, move)
            if state.free_plays < before.free_plays and not node.get("free", False).boolean():
                raise Refused(_("That card does not fit there. To use a free play, tap the star first."))
        return gesture

    def event(self, state: State, move: Move) -> Event:
        match move:
            case moves.Play() if pile := state.piles[move.pile]:
                what = "free" if is_free(move.card, pile) else move.name
                return Event(what, move.seat, move.card, target=move.pile, onto=pile[-1])
            case moves.Play():
                return Event("fill", move.seat, move.card, target=move.pile)
            case moves.Shift():
                card, onto = state.piles[move.source][-1], state.piles[move.target][-1]
                return Event(move.name, move.seat, card, move.source, move.target, amount=1, onto=onto)
            case moves.End() if not state.hands[move.seat]:
                return Event("medal", move.seat)
        return super().event(state, move)

    def events(self, steps: Sequence[tuple[State, Move]]) -> list[Event]:
        """Shifts that carry one pile along make one line."""
        events: list[Event] = []
        for index, (state, move) in enumerate(steps):
            if index and isinstance(move, moves.Shift) and move == steps[index - 1][1]:
                events[-1] = events[-1]._replace(amount=events[-1].amount + 1)
            else:
                events.append(self.event(state, move))
        return events

    def first_gesture(self, plan: Sequence[Move]) -> Sequence[Move]:
        """A pile is moved all at once."""
        first = plan[0]
        return list(takewhile(lambda move: move == first, plan)) if isinstance(first, moves.Shift) else [first]

    def round_end(self, before: State, after: State) -> RoundEnd:
        return RoundEnd(out=before.turn)

    def may_end_on_time(self, before: State, after: State) -> bool:
        """When all have had as many turns."""
        return before.turn != 0 and after.turn == 0
