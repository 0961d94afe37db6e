"""What happens on a real night."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from config.runtime.refusal import Refused
from games.ledger.models import Game
from games.ledger.services.corrections import correct_scores, void_game
from games.ledger.services.games import record_round
from games.ledger.services.hidden import erase_family
from games.ledger.services.seats import replace_participant
from games.ledger.sums import ABSENT, Mark
from games.rules.reading import Node
from games.tables.services.moves import make_move
from games.tournaments.models import Round, Tournament
from games.tournaments.queries import Step, needs_attention, ready_tables
from games.tournaments.queries.advancing import next_field, upsets
from games.tournaments.services import drawing, entries, lifecycle, matches, rounds
from games.tournaments.services.base import AlreadyDone
from tests.support.ledger import score_round
from tests.tournaments.events import Event, by_strength, in_seat_order, names


def test_publishing_opens_both_kinds_of_table_in_the_drawn_order(berg):
    event = Event(berg.family, 7, players=[berg.child], options={"rounds": [1, 2]}, time_limit=20)
    assert not ready_tables(berg.child)
    event.open_round(online=[2])
    pad, live = games = [table.match.game for table in event.tables]
    assert (pad.source, live.source) == ("pad", "live")
    for game, table in zip(games, event.tables, strict=True):
        assert [seat.player.name for seat in game.participants.all()] == names(table)
        assert (game.family, game.organised, game.options["rounds"]) == (berg.family, True, [1, 2])
        assert game.closes_at == event.progress.current.round.published_at + timedelta(minutes=20)
    assert (live.table.stand_ins, live.table.seats.filter(hints=True).count()) == (False, 0)
    assert ready_tables(berg.child).get().game.participants.filter(player=berg.child).exists()


def test_hints_and_stand_ins_can_be_allowed_and_only_those_with_a_sign_in_start_online(berg):
    players = [berg.adult, berg.grandma, berg.child]
    event = Event(berg.family, 3, players=players, online=True, hints=True, stand_ins=True)
    rounds.publish(event.draw())
    table = event.tables[0].match.game.table
    assert (table.stand_ins, table.seats.filter(hints=True).count()) == (True, 3)
    assert not Event(berg.family, 4, players=players, online=True).draw().matches.get().online


def test_when_time_is_up_an_online_table_finishes_its_lap_and_is_ranked(berg):
    event = Event(berg.family, 3, kind="athlete", round_count=1, time_limit=5)
    event.open_round(online=[1])
    Game.objects.update(closes_at=timezone.now())
    table = event.tables[0].match.game.table
    for seat in range(3):
        assert event.step == Step.WAIT
        make_move(table.pk, seat, [table.rules.read_move(Node({"seat": seat, "move": "end"}, "move"))])
    assert event.step == Step.FINISH
    assert [line.points for line in event.standings.values()] == [0.5] * 3


def test_when_time_is_up_a_pad_finishes_its_deal_and_reports_by_itself(berg):
    event = Event(berg.family, 3, time_limit=5)
    event.open_round()
    score_round(event.tables[0].match.game, 1, 0, 20, 5)
    Game.objects.update(closes_at=timezone.now())
    assert event.step == Step.WAIT
    score_round(event.tables[0].match.game, 2, 30, 0, 5)
    assert (event.step, [seat.points for seat in event.tables[0].seats]) == (Step.DRAW, [0, 0.5, 1])


def test_somebody_who_misses_a_deal_comes_last_whatever_their_total(berg):
    event = Event(berg.family, 3)
    event.open_round()
    game = event.tables[0].match.game
    record_round(game, 1, [0, 20, 25], contract=1, out=0)
    correct_scores(game, {(0, 2): ABSENT, (1, 2): Mark(0), (2, 2): Mark(9)}, by=None, reason="Went to bed")
    matches.end_as_it_stands(event.tables[0].match)
    assert [seat.place for seat in event.tables[0].seats] == [3, 1, 2]


def test_a_round_cannot_advance_with_a_result_missing(berg):
    event = Event(berg.family, 8)
    event.open_round()
    event.score(event.tables[0])
    for attempt in (event.draw, lambda: lifecycle.finish(event.tournament)):
        with pytest.raises(Refused, match="Round 1, Table 2 has no result"):
            attempt()
    event.score()
    draft = event.draw()
    void_game(event.tables[0].match.game, by=None, reason="Marked cards")
    with pytest.raises(Refused, match="Round 1, Table 1 has no result"):
        rounds.publish(draft)


def test_a_late_entrant_joins_the_next_round_and_spoils_a_draft(berg):
    event = Event(berg.family, 7, round_count=2)
    event.play_round()
    draft = event.draw()
    entries.enter(event.tournament, [berg.grandma])
    with pytest.raises(Refused, match="field has changed"):
        rounds.publish(draft)
    event.open_round()
    assert sorted(map(len, event.progress.current.seating)) == [4, 4]
    assert event.standings["Åse"].points == 0
    with pytest.raises(Refused, match="too late"):
        entries.enter(event.tournament, [berg.child])


def test_the_field_has_three_to_two_hundred_of_the_hosts_players(berg, lund):
    event = Event(berg.family, 2)
    with pytest.raises(Refused, match="At least three"):
        event.draw()
    with pytest.raises(Refused, match="hosting family"):
        entries.enter(event.tournament, [lund.adult])
    entries.enter_with_names(event.tournament, [], ["p01", *(f"Guest {n}" for n in range(198))])
    with pytest.raises(Refused, match="room for 200"):
        entries.enter_with_names(event.tournament, [], ["One too many"])
    assert not berg.family.players.filter(name="One too many").exists()
    assert len(event.progress.active) == 200


def test_somebody_who_withdraws_keeps_their_points_and_can_come_back(berg):
    event = Event(berg.family, 9)
    entries.withdraw(event.entrant("P09"))
    event.play_round()
    entries.withdraw(event.entrant("P01"))
    event.play_round()
    assert event.entrant("P01").pk not in event.progress.current.seats
    assert (event.standings["P01"].points, "P09" in event.standings) == (1, False)
    entries.rejoin(event.entrant("P01"))
    event.play_round()
    assert event.standings["P01"].points == 2


def test_a_withdrawn_qualifiers_place_passes_to_the_next_at_their_table(berg):
    event = Event(berg.family, 8, format="knockout")
    event.play_round()
    best, second, third, _ = (seat.entrant for seat in event.tables[0].in_order)
    entries.withdraw(best)
    event.open_round()
    assert {second.pk, third.pk} <= event.progress.current.seats.keys()
    entries.rejoin(best)
    assert upsets(event.progress) == []


def test_a_no_show_gets_nothing_and_one_left_alone_wins(berg):
    event = Event(berg.family, 5, table_size=3)
    event.open_round(online=[2])
    three, two = event.tables
    matches.restart(three.match, online=False, absent=[three.seats[0].entrant.pk])
    matches.restart(two.match, online=True, absent=[two.seats[0].entrant.pk])
    with pytest.raises(AlreadyDone):
        matches.restart(three.match, online=False)
    event.score()
    points = {name: line.points for name, line in event.standings.items()}
    assert [points[name] for name in names(two)] == [0, 1]
    assert [points[name] for name in (names(three)[0], *sorted(names(three)[1:]))] == [0, 1, 0]
    assert sorted(Game.objects.values_list("status", flat=True)) == ["abandoned", "abandoned", "finished"]


@pytest.mark.parametrize("online", [[], [1]])
def test_a_substitute_takes_over_the_points_and_the_open_seat(berg, online):
    event = Event(berg.family, 3)
    event.play_round()
    event.open_round(online)
    entries.substitute(event.entrant("P01"), berg.grandma)
    assert event.standings["Åse"].points == 1
    assert ready_tables(berg.grandma).get() == event.tables[0].match
    assert [seat.player.name for seat in berg.grandma.participations.all()] == ["Åse"]
    with pytest.raises(Refused, match="already in"):
        entries.substitute(event.entrant("P02"), berg.grandma)


def test_names_swapped_in_the_score_book_swap_the_results(berg):
    event = Event(berg.family, 3)
    event.play_round()
    game = event.tables[0].match.game
    replace_participant(game, game.participants.get(place=1).seat, event.entrant("P03").player, by=None)
    assert list(event.standings) == ["P03", "P02", "P01"]


def test_an_abandoned_table_holds_the_round_until_it_is_replayed_or_shared(berg):
    event = Event(berg.family, 6, table_size=3)
    event.open_round(online=[1])
    for table in event.tables:
        matches.abandon(table.match)
    assert [item.urgent for item in needs_attention([berg.family])] == [True, True, False]
    assert event.step == Step.WAIT
    matches.share_points(event.tables[0].match)
    matches.restart(event.tables[1].match, online=False)
    event.score()
    assert [line.points for line in event.standings.values()] == [1, 0.5, 0.5, 0.5, 0.5, 0]


def test_a_table_is_ranked_as_it_stands_once_it_has_a_score(berg):
    event = Event(berg.family, 3)
    event.open_round()
    with pytest.raises(Refused, match="nothing to rank"):
        matches.end_as_it_stands(event.tables[0].match)
    record_round(event.tables[0].match.game, 1, [20, 0, 5], contract=1, out=1)
    matches.end_as_it_stands(event.tables[0].match)
    assert [seat.place for seat in event.tables[0].seats] == [3, 1, 2]


def test_a_tie_at_the_cut_waits_for_a_decision(berg):
    event = Event(berg.family, 8, format="knockout")
    event.open_round()
    level = event.tables[0]
    matches.enter_result(level.match, in_seat_order(level, 0, 10, 10, 30))
    event.score()
    assert event.step == Step.BREAK_TIE
    with pytest.raises(Refused, match="tie at the cut"):
        event.draw()
    [(match, tie)] = next_field(event.progress).ties
    assert (match, set(tie.tied)) == (level.match, {seat.entrant.pk for seat in level.seats[1:3]})
    event.draw(preferred=[tie.tied[1]])
    event.open_round()  # drawing again keeps the decision
    assert [entrant in event.progress.current.seats for entrant in tie.tied] == [False, True]
    assert upsets(event.progress) == []


def test_a_correction_updates_the_standings_and_warns_if_others_would_have_gone_on(berg):
    event = Event(berg.family, 4, format="final", round_count=1, final_size=2)
    event.play_round()
    table = event.tables[0]
    event.play_out()
    matches.correct_result(table.match, by_strength(table) | {event.entrant("P04").pk: 25}, "Misread")
    assert (list(event.standings), needs_attention([berg.family])) == (["P01", "P02", "P04", "P03"], [])

    matches.correct_result(table.match, by_strength(table) | {event.entrant("P03").pk: 15}, "Misread again")
    warning = "Final: as the results now stand, P03 would have gone on, not P02."
    assert [item.text for item in needs_attention([berg.family])] == [warning]
    rounds.let_stand(event.progress.current.round)
    assert needs_attention([berg.family]) == []
    matches.correct_result(table.match, by_strength(table, upside_down=True), "Upside down")
    assert [[str(entrant) for entrant in upset.left_out] for upset in upsets(event.progress)] == [["P03", "P04"]]


def test_an_unplayed_round_can_be_taken_back_and_a_played_one_cannot(berg):
    event = Event(berg.family, 8)
    round = event.open_round(online=[1])
    seating = event.progress.current.seating
    rounds.take_back(round)
    assert (event.step, event.progress.draft.seating) == (Step.PUBLISH, seating)
    assert not Game.objects.filter(status="open").exists()
    rounds.publish(round)
    record_round(event.tables[1].match.game, 1, [20, 0, 5, 5], contract=1, out=1)
    with pytest.raises(Refused, match="Scores have been entered"):
        rounds.take_back(round)


def test_seats_can_be_swapped_once_for_each_click_and_only_in_a_draft(berg):
    event = Event(berg.family, 8)
    round = event.draw()
    (one, *first), (other, *second) = event.progress.draft.seating
    drawing.swap_seats(round, 0, one, other)
    for stale in (lambda: drawing.swap_seats(round, 0, one, other), lambda: rounds.publish(round, 0)):
        with pytest.raises(AlreadyDone):
            stale()
    rounds.publish(round, 1)
    assert event.progress.current.seating == [[other, *first], [one, *second]]
    with pytest.raises(AlreadyDone, match="already published"):
        drawing.swap_seats(round, 1, one, other)


def at_once(job):
    """Two organisers click together. Returns how many got through."""
    start = Barrier(2)

    def click(_):
        try:
            start.wait()
            job()
        except AlreadyDone:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(click, range(2)))


def test_two_organisers_at_once_make_one_round_with_one_game_a_table(transactional_db, berg):
    event = Event(berg.family, 8)
    assert at_once(lambda: drawing.draw_round(event.tournament, 1)) == 1
    round = Round.objects.get()
    assert at_once(lambda: rounds.publish(round, 0)) == 1
    assert Game.objects.count() == 2
    table = event.tables[0]
    assert at_once(lambda: matches.enter_result(table.match, by_strength(table))) == 1


def test_erasing_a_family_takes_its_tournaments(berg):
    Event(berg.family, 4, round_count=1).play_out()
    erase_family(berg.family)
    assert not Tournament.objects.exists()
