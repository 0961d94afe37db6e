"""Whatever happens, in whatever order, the desk still works and the tournament can be brought to an end."""

from contextlib import suppress
from random import Random

import pytest

from config.runtime.refusal import Refused
from games.ledger.services.corrections import void_game
from games.tournaments.models import Format
from games.tournaments.queries import Step, next_step
from games.tournaments.queries.advancing import next_field
from games.tournaments.services import entries, lifecycle, matches, rounds
from tests.tournaments.events import Event


def close_totals(table, random):
    return {seat.entrant.pk: random.randrange(3) for seat in table.present}


def mishap(event, random):
    progress, [newcomer] = event.progress, entries.players_named(event.tournament.family, [f"N{random.random()}"])
    entrant = random.choice(list(progress.entrants.values()))
    mishaps = [
        lambda: entries.enter(event.tournament, [newcomer]),
        lambda: entries.withdraw(entrant),
        lambda: entries.rejoin(entrant),
        lambda: entries.substitute(entrant, newcomer),
    ]
    if progress.published:
        table = random.choice(random.choice(progress.published).tables)
        absent = [seat.entrant.pk for seat in table.seats if random.random() < 0.5]
        mishaps += [
            lambda: rounds.take_back(progress.current.round),
            lambda: matches.restart(table.match, online=random.random() < 0.5, absent=absent),
            lambda: matches.abandon(table.match),
            lambda: matches.correct_result(table.match, close_totals(table, random), "Misread"),
            lambda: table.outcome == "played" and void_game(table.match.game, by=None, reason="Marked cards"),
        ]
    with suppress(Refused):
        random.choice(mishaps)()


def do_what_the_desk_says(event, random):
    progress = event.progress
    match next_step(progress):
        case Step.GATHER:
            entries.enter_with_names(event.tournament, [], [f"G{random.random()}"])
        case Step.DRAW | Step.REDRAW:
            event.draw()
        case Step.BREAK_TIE:
            event.draw(preferred=[pk for _, tie in next_field(progress).ties for pk in tie.tied[: tie.open_places]])
        case Step.PUBLISH:
            rounds.publish(progress.draft.round)
        case Step.WAIT if (table := progress.unsettled[0].unsettled[0]).takes_totals:
            matches.enter_result(table.match, close_totals(table, random))
        case Step.WAIT:
            matches.share_points(table.match)
        case Step.FINISH:
            lifecycle.finish(event.tournament)


@pytest.mark.parametrize("seed", range(4))
def test_a_night_of_mishaps_still_ends_with_a_winner(berg, organiser, seed):
    random = Random(seed)
    size = random.randint(2, 4)
    shape = {"table_size": size, "advance": random.randrange(1, size), "round_count": 2, "final_size": size}
    event = Event(berg.family, random.randint(3, 8), format=Format.values[seed % len(Format)], **shape)
    for turn in range(60):
        if turn < 12:
            mishap(event, random)
        if turn % 4 == 3:
            assert organiser.get(event.tournament.desk_url).status_code == 200
        do_what_the_desk_says(event, random)
        if event.step == Step.DONE:
            break
    progress = event.progress
    assert next_step(progress) == Step.DONE
    assert progress.winners
    for result in progress.published:
        assert len(result.seats) == sum(len(table.seats) for table in result.matches)
    assert organiser.get(event.tournament.get_absolute_url()).status_code == 200
