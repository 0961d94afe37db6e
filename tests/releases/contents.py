"""A little of everything that a family stores."""

from datetime import date, time

from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.services import two_factor
from games import bots
from games.alerts import push
from games.alerts.models import Choices
from games.ledger.rule_sets import services as rule_sets
from games.ledger.rule_sets.models import RuleSet
from games.ledger.services.corrections import correct_scores
from games.ledger.sums import read_mark
from games.seasons.services import close_season, keep_a_surprise
from games.tables.chat import services as chat
from games.tables.services import moves, waiting
from games.tables.services.locking import lock_table
from games.tables.services.opening import open_started_table
from games.tables.storage.memory import Wish
from games.tables.storage.snapshot import Snapshot
from tests.own.helpers import own_game
from tests.puzzles.support import set_puzzle, solve
from tests.support.households import household, person, tv_of
from tests.support.ledger import everyone, finished, pad, score_round
from tests.support.tables import unhurried
from tests.tournaments.events import Event


def fill():
    berg = household("Berg", adult="Kari", grandma="Åse", child="Ola")
    old = finished(berg, [[0, 23, 14], [41, 0, 7]])
    correct_scores(old, {(1, 1): read_mark("32")}, by=berg.adult, reason="The digits were swapped")
    score_round(pad(berg), 1, 0, 15, 40)
    play(berg, "athlete", {"medals": 1}, until=lambda state: state.phase == "over")
    play(berg, "kort-og-lang", {"rounds": [1]}, until=lambda state: state.phase == "over")
    play(berg, "athlete", {}, until=lambda state: state.scores)
    table = play(berg, "kort-og-lang", {}, until=lambda state: state.scores and state.phase == "act")
    play_apart(berg, unhurried(table))
    keep_habits(berg)
    Event(berg.family, 5, players=everyone(berg)).play_round()


def play_apart(home, table):
    with lock_table(table.pk) as sitting:
        waiting.set_wish(sitting, Wish(1, "Q*"), stands=True)
    chat.say(table, home.grandma, "Jeg tar turen min etter kaffen ☕")
    chat.pin_call(table, "https://call.example/berg")
    Choices.objects.create(user=home.grandma.user, mailbox=home.grandma.user, quiet_from=time(21), quiet_until=time(8))
    push.site_key()
    two_factor.turn_on(TOTPDevice(user=person(home.family, "Nils").user))


def keep_habits(home):
    rule_sets.save(RuleSet(family=home.family, kind="kort-og-lang", name="På hytta", options={"rounds": [1, 3]}), "")
    finished(home, [[10, 5, 0]], kind=own_game(home).kind, played_on=date(2023, 7, 1))
    close_season(home.family, 2023)
    keep_a_surprise(home.family)
    tv_of(home.family)
    set_puzzle(home.family, "athlete")
    solve(home.child)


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
    return table
