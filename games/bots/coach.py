"""Hints for a player, and the chances that a finished game's players missed. The pages put them into words."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from games.bots.athlete.solver import most_cards
from games.bots.kort_og_lang.going_out import way_out
from games.bots.kort_og_lang.laying_down import best_lay_down
from games.bots.kort_og_lang.normal import after_taking
from games.bots.players import choose
from games.rules.athlete.moves import End
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, Draw, LayDown, Take
from games.rules.kort_og_lang.state import View, is_down
from games.rules.moves import Move
from games.rules.records import Record


class Goal(StrEnum):
    MEDAL = "medal"
    GO_OUT = "go_out"
    LAY_DOWN = "lay_down"
    GOOD_MOVE = "good_move"


class Hint(NamedTuple):
    goal: Goal
    moves: tuple[Move, ...]  # never empty


class MissedChance(NamedTuple):
    seat: int
    goal: Goal  # a medal or going out
    start: int  # `moves` are legal after this many of the record's moves
    end: int  # the index of the record's move that ended the turn
    moves: tuple[Move, ...]


def hint(game_id: str, view: Any) -> Hint | None:
    """The best that the seat can reach from here, and the way there. None if it has nothing to do."""
    if view.seat == view.turn and (win := _win(game_id, view)):
        return win
    moves = tuple(choose(game_id, view, "strong", seed=0))
    if not moves:
        return None
    return Hint(Goal.LAY_DOWN if any(isinstance(move, LayDown) for move in moves) else Goal.GOOD_MOVE, moves)


def contract_in_hand(view: View) -> tuple[Meld, ...] | None:
    """The melds that the seat could lay down in kort og lang, now or once it has drawn."""
    if view.seat is None or view.phase not in ("draw", "act") or is_down(view, view.seat):
        return None
    if view.round != ALL_AT_ONCE_ROUND:
        return best_lay_down(view.hand, CONTRACTS[view.round], view.options.wrap)
    moves = way_out(view._replace(turn=view.seat)) or ()
    return next((move.melds for move in moves if isinstance(move, LayDown)), None)


def missed_chances(record: Record) -> list[MissedChance]:
    """Each turn that could have won a medal or gone out, from what its player could see, and did not."""
    states, chances = list(record.states()), []
    for starts, end in _turns(record):
        seat = states[end].turn
        emptied = states[end if isinstance(record.moves[end], End) else end + 1].hands[seat] == ()
        for start in () if emptied else starts:
            if win := _win(record.rules.id, record.rules.view(states[start], seat)):
                chances.append(MissedChance(seat, win.goal, start, end, win.moves))
                break
    return chances


def _turns(record: Record) -> Iterator[tuple[list[int], int]]:
    """For each turn that was ended: the points at which its player had new cards to consider, and its last move."""
    starts = [0]
    for index, move in enumerate(record.moves):
        if isinstance(move, End | Discard):
            yield starts, index
        if isinstance(move, End | Discard) or move.name == "deal":
            starts = [index + 1]
        elif isinstance(move, Draw):
            starts = [index + 1, *starts]


def _win(game_id: str, view: Any) -> Hint | None:
    if view.phase == "play":
        solution = most_cards(view)
        return None if solution.cards_left else Hint(Goal.MEDAL, tuple(solution.moves))
    if view.phase == "act" and (moves := way_out(view)):
        return Hint(Goal.GO_OUT, tuple(moves))
    may_take = view.phase == "draw" and view.discards and view.knocking != "allowed"
    if may_take and (moves := way_out(after_taking(view))):
        return Hint(Goal.GO_OUT, (Take(view.turn), *moves))
    return None
