"""Hints in three stages: that something is possible, its first step, and the whole way."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from games.bots.coach import Goal, Hint
from games.rules.athlete.moves import Play, Shift
from games.rules.athlete.state import View as AthleteView
from games.rules.cards import replaced
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import LayDown, LayOff, Swap, Take
from games.rules.moves import Move
from games.tables.screen.words import Phrase
from games.tables.storage.snapshot import Snapshot

HINT_STAGES = 3


class Direction(NamedTuple):
    phrase: Phrase
    melds: tuple[Meld, ...] = ()


class Advice(NamedTuple):
    hint: Hint
    stage: int
    goal: Phrase
    directions: tuple[Direction, ...]
    first_move: Move | None
    next_stage: int  # 0 when there is no more to tell


def advice_from(hint: Hint, view: Any, stage: int) -> Advice:
    is_athlete = isinstance(view, AthleteView)
    directions = tuple(_pile_directions(view, hint.moves) if is_athlete else _meld_directions(view, hint.moves))
    shown = directions[: (0, 1, len(directions))[stage - 1]]
    return Advice(
        hint=hint,
        stage=stage,
        goal=Phrase(f"goal_{_goal(hint, view)}"),
        directions=shown,
        first_move=hint.moves[0] if shown else None,
        next_stage=stage + 1 if len(shown) < len(directions) else 0,
    )


def followed(advice: Advice, before: Snapshot, after: Snapshot) -> Advice | None:
    """What is left of the advice if the player has done as it said. Asking afresh might lead back and forth."""
    made, moves, state = after.flow.moves - before.flow.moves, advice.hint.moves, before.state
    if not 0 < made < len(moves):
        return None
    for move in moves[:made]:
        state = before.rules.apply(state, move)
    if state != after.state:
        return None
    stage = HINT_STAGES if advice.stage == HINT_STAGES else 1
    return advice_from(advice.hint._replace(moves=moves[made:]), after.rules.view(state, state.turn), stage)


def _goal(hint: Hint, view: Any) -> str:
    names = {move.name for move in hint.moves}
    if hint.goal in (Goal.MEDAL, Goal.GO_OUT):
        return hint.goal.value
    if isinstance(view, AthleteView):
        return "cards" if Play.name in names else "stuck"
    if view.phase == "draw":
        return "draw"
    return "lay_down" if LayDown.name in names else "lay_off" if len(names) > 1 else "discard"


def _pile_directions(view: AthleteView, moves: Sequence[Move]) -> Iterator[Direction]:
    piles = [list(pile) for pile in view.piles]
    for move in moves:
        if isinstance(move, Play | Shift):
            card = move.card if isinstance(move, Play) else piles[move.source].pop()
            pile = piles[move.pile if isinstance(move, Play) else move.target]
            yield Direction(Phrase(f"step_{move.name if pile else 'fill'}", "", card, pile[-1] if pile else ""))
            pile.append(card)
        else:
            yield Direction(Phrase(f"step_{move.name}"))


def _meld_directions(view: Any, moves: Sequence[Move]) -> Iterator[Direction]:
    melds: list[Meld] = [meld for _, meld in view.melds]
    for move in moves:
        key = f"step_{move.name}"
        match move:
            case LayDown():
                melds += move.melds
                yield Direction(Phrase(key), move.melds)
            case LayOff():
                meld = melds[move.meld]
                key += f"_{move.end}" if meld.kind == "run" else ""
                yield Direction(Phrase(key, card=move.card), (meld,))
                melds[move.meld] = meld.extended(move.card, move.end)
            case Swap():
                meld = melds[move.meld]
                yield Direction(Phrase(key, card=move.card), (meld,))
                melds[move.meld] = Meld("run", replaced(meld.cards, meld.joker_place(move.card) or 0, move.card))
            case Take():
                yield Direction(Phrase(key, card=view.discards[-1]))
            case _:
                yield Direction(Phrase(key, card=getattr(move, "card", "")))
