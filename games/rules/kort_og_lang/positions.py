"""Positions as a record writes them."""

from games.rules.cards import require_from_deck
from games.rules.errors import Malformed
from games.rules.kort_og_lang.cards import FACES, deck
from games.rules.kort_og_lang.melds import TableMeld, read_meld
from games.rules.kort_og_lang.options import Options
from games.rules.kort_og_lang.rounds import before_deal
from games.rules.kort_og_lang.state import MAX_REBUILDS, State
from games.rules.reading import Json, Node

MAX_SCORE = 25_000  # above what a whole deck costs under any house rules
MAX_TURNS = 1_000_000  # far above any round, and far below the longest number that Python will print


def read_start(start: Node, options: Options, players: int) -> State:
    number = start.get("round").integer()
    if number not in options.rounds:
        raise start.get("round").wrong("one of the rounds being played")
    scores = start.get("scores", []).items()
    if len(scores) >= number:
        raise Malformed(f"start.scores holds more rounds than can come before round {number}")
    state = before_deal(options, number, players)._replace(
        phase="draw",
        turn=start.get("turn").integer(0, players - 1),
        hands=tuple(hand.cards(FACES, empty=False) for hand in start.get("hands").items(players)),
        stock=start.get("stock").cards(FACES),
        discards=start.get("discards").cards(FACES),
        melds=tuple(_read_table_meld(meld, options, players) for meld in start.get("melds", []).items()),
        turns=start.get("turns", 0).integer(0, MAX_TURNS),
        rebuilds=start.get("rebuilds", 0).integer(0, MAX_REBUILDS),
        scores=tuple(tuple(score.integer(0, MAX_SCORE) for score in row.items(players)) for row in scores),
    )
    laid = (meld.cards for _, meld in state.melds)
    require_from_deck((*state.hands, state.stock, state.discards, *laid), deck(options.decks, options.jokers))
    return state


def _read_table_meld(node: Node, options: Options, players: int) -> TableMeld:
    meld = read_meld(node)
    if fault := options.meld_fault(meld):
        raise Malformed(f"{node.place} is no meld. {fault.value}")
    return TableMeld(node.get("owner").integer(0, players - 1), meld)


def position(state: State) -> Json:
    return {
        "round": state.round,
        "phase": state.phase,
        "turn": state.turn,
        "turns": state.turns,
        "rebuilds": state.rebuilds,
        "hands": [list(hand) for hand in state.hands],
        "stock": list(state.stock),
        "discards": list(state.discards),
        "melds": [{**meld.to_json(), "owner": owner} for owner, meld in state.melds],
        "knocks": list(state.knocks),
        "scores": [list(scores) for scores in state.scores],
        "totals": list(state.totals),
        "winners": list(state.winners),
    }
