"""Finished live games to replay."""

from games.ledger.models import Source
from games.ledger.services.games import close_game, open_game, record_round
from games.rules.records import FORMAT, read_record


def _move(seat, name, **fields):
    return {"seat": seat, "move": name, **fields}


# The first player overlooks that shifting the yellow 4 makes a hole for the red 2.
MISSED_MEDAL = {
    "format": FORMAT,
    "game": "athlete",
    "players": ["Seat 1", "Seat 2"],
    "options": {"medals": 1},
    "start": {
        "turn": 0,
        "hands": [["G7", "R2"], ["B10"]],
        "piles": [["Y4"], ["Y5"], ["B9"], ["G8"], ["P1"]],
        "stock": ["O3", "O6", "R9"],
    },
    "moves": [
        _move(0, "play", card="G7", pile=3),
        _move(0, "end"),
        _move(1, "play", card="B10", pile=2),
        _move(1, "end"),
    ],
}

# The first player draws the third nine and throws it away. The third knocks for it in vain.
MISSED_GOING_OUT = {
    "format": FORMAT,
    "game": "kort-og-lang",
    "players": ["Seat 1", "Seat 2", "Seat 3"],
    "options": {"rounds": [1]},
    "start": {
        "round": 1,
        "turn": 0,
        "turns": 3,
        "hands": [["9S", "9H", "2C"], ["KS", "KH", "4D"], ["9C", "5H", "AS"]],
        "stock": ["9D", "JK", "3C"],
        "discards": ["7C"],
    },
    "moves": [
        _move(0, "draw"),
        _move(0, "discard", card="9D"),
        _move(2, "knock"),
        _move(1, "refuse"),
        _move(1, "draw"),
        _move(1, "meld", melds=[{"kind": "set", "cards": ["KS", "KH", "JK"]}]),
        _move(1, "discard", card="4D"),
    ],
}


def recorded_game(family, seats, data):
    record = read_record(data)
    game = open_game(family, record.rules.id, seats, source=Source.LIVE, options=record.options)
    contracts = game.options.get("rounds")
    for index, scores in enumerate(record.replay().scores):
        record_round(game, index + 1, scores, contract=contracts and contracts[index], out=None)
    close_game(game, record=data)
    return game
