"""A puzzle's table, frame by frame."""

import json
from html import unescape

import pytest
from django.urls import reverse

from games.puzzles import services
from games.puzzles.models import Puzzle
from games.puzzles.queries import day_in
from games.rules.athlete.moves import Play
from games.tables.models import Stage, Table
from games.tables.storage.records import record_of
from tests.puzzles.support import KINDS, made, set_puzzle, solution
from tests.support.households import client_for
from tests.support.screens import parts_of
from tests.support.tables import snapshot, state

pytestmark = pytest.mark.django_db(transaction=True)  # a table's requests run on the database thread


class Solver:
    def __init__(self, player, kind):
        self.table, self.client = services.open_todays(player, kind), client_for(player)
        self.page = self.client.get(self.table.get_absolute_url()).text

    def ask(self, do, **fields):
        request = {"do": do, "seat": 0, "seen": snapshot(self.table).version, **fields}
        return parts_of(self.client.post(reverse("tables:ask", args=[self.table.pk]), request, "application/json").text)

    def move(self, move):
        return self.ask("move", moves=[move.to_json()])


def offered(parts):
    return json.loads(unescape(parts["offers"]))


@pytest.mark.parametrize("kind", KINDS)
def test_the_solution_is_sent_only_as_far_as_it_is_asked_for(berg, kind):
    set_puzzle(berg.family, kind, level=2)
    solver = Solver(berg.child, kind)
    steps = solution(solver.table)
    legal = solver.table.rules.offers(solver.table.rules.view(state(solver.table), 0))
    for parts in (solver.ask("ping", seen=-1), solver.ask("hint", stage=1)):
        assert offered(parts)["pointed"] is None
        assert {offer[0] for offer in offered(parts)["moves"]} <= {move.name for move in legal}
        assert "<li>" not in parts["coach"]
    assert json.dumps(offered(parts), separators=(",", ":")) in solver.page
    first = solver.ask("hint", stage=2)
    assert (offered(first)["pointed"][0], first["coach"].count("<li>")) == (steps[0].name, 1)
    assert solver.ask("hint", stage=3)["coach"].count("<li>") == len(steps)


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_ending_waits_and_can_be_taken_back_or_begun_again(berg, kind):
    set_puzzle(berg.family, kind, level=2)
    solver = Solver(berg.child, kind)
    table, start, steps = solver.table, state(solver.table), solution(solver.table)
    assert solver.ask("undo")["notice"] == "There is nothing to undo."
    solver.move(steps[0])
    after_one = state(table)
    ending = table.rules.offers(table.rules.view(after_one, 0))
    ending = next(move for move in ending if move.name in ("end", "discard"))

    assert "Not quite" in solver.move(ending)["prompt"]
    assert Table.objects.filter(pk=table.pk, stage=Stage.PLAYING, deadline=None).exists()
    solver.ask("undo")
    assert state(table) == after_one
    solver.move(ending)
    for way_out in ("stop", "stand_in"):
        assert solver.ask(way_out, keep=False)["notice"]
    solver.ask("restart")
    assert state(table) == start == record_of(table).replay()

    parts = [solver.move(move) for move in steps][-1]
    assert "You solved it, Ola!" in parts["summary"]
    assert services.open_todays(berg.child, kind).stage == Stage.FINISHED


def test_a_hint_at_a_dead_end_says_to_go_back(berg):
    piles = [["Y3"], ["B5"], ["G7"], ["O9"], ["P1"]]
    record = made("athlete") | {
        "start": {"turn": 0, "hands": [["R3", "G3", "G2"], ["B9"]], "piles": piles, "stock": []}
    }
    Puzzle.objects.create(family=berg.family, kind="athlete", day=day_in(berg.family), record=record)
    solver = Solver(berg.child, "athlete")
    assert "A medal is possible!" in solver.ask("hint", stage=1)["coach"]
    solver.move(Play(0, "G3", 0))
    solver.move(Play(0, "G2", 0))
    parts = solver.ask("hint", stage=1)
    assert parts["notice"] == "I see no way from here. Undo a step, or start again."
    assert 'data-do="restart">' in solver.ask("ping", seen=-1)["task"]
