"""A little of everything that a family stores."""

from games import bots
from games.ledger.services.corrections import correct_scores
from games.ledger.sums import read_mark
from games.tables.services import moves
from games.tables.services.locking import lock_table
from games.tables.services.opening import open_started_table
from games.tables.storage.snapshot import Snapshot
from tests.support.households import household
from tests.support.ledger import everyone, finished, pad, score_round


def fill():
    berg = household("Berg", adult="Kari", grandma="Åse", child="Ola")
    old = finished(berg, [[0, 23, 14], [41, 0, 7]])
    correct_scores(old, {(1, 1): read_mark("32")}, by=berg.adult, reason="The digits were swapped")
    score_round(pad(berg), 1, 0, 15, 40)
    play(berg, "athlete", {"medals": 1}, until=lambda state: state.phase == "over")
    play(berg, "kort-og-lang", {"rounds": [1]}, until=lambda state: state.phase == "over")
    play(berg, "athlete", {}, until=lambda state: state.scores)
    play(berg, "kort-og-lang", {}, until=lambda state: state.scores and state.phase == "act")


def play(home, kind, options, until):
    table = open_started_table(home.family, kind, everyone(home), options=options, knock_window=0)
    state = Snapshot.of(table).state
    while not until(state):
        with lock_table(table.pk) as sitting:
            if state.phase == "deal":
                moves.deal(sitting)
        state = sitting.state
        for move in bots.choose(kind, table.rules.view(state, state.turn), "normal", 1):
            state = moves.make_move(table.pk, state.turn, [move]).state
