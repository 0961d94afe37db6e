"""Work in steps shows all at once or not at all, after whichever step it is cut short."""

from contextlib import contextmanager, suppress
from itertools import count

import pytest
from django.db import transaction

from accounts.models import Family, Player, User
from accounts.services import invitations
from accounts.services.players import add_player
from config.runtime.jobs import steps
from config.runtime.models import Chore
from config.runtime.refusal import Refused
from games.ledger import audit
from games.ledger.models import Action, Amendment, Game, Participant, Score
from games.ledger.queries import finished_games, sheet_of
from games.ledger.sheets import exporting, queries, services
from games.people import erasing, merging
from games.people.careers import career_of
from games.tables.queries import tables_for
from games.tournaments.services import drawing, rounds
from tests.sheets.files import read
from tests.support.households import client_for
from tests.tournaments.events import Event

LOG = "Dato;Kari;Per\n" + "".join(f"18.04.2025;{n};500\n" for n in range(45))  # two steps' worth


class Killed(BaseException):
    pass


@contextmanager
def before_step(number, deed):
    """Something happens when so many steps have been made."""
    made, atomic = count(), transaction.atomic

    class Watched:
        @staticmethod
        def atomic():
            if next(made) == number:
                deed()
            return atomic()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(steps, "transaction", Watched)
        yield


def kill():
    raise Killed


def assert_all_or_nothing(work, look):
    """Kill the work before each of its steps in turn, and then tidy up as the next start does."""
    before, seen, tidied = look(), [], []
    for number in count():
        with transaction.atomic():
            is_whole = False
            with suppress(Killed), before_step(number, kill):
                work()
                is_whole = True
            seen.append(look())
            assert list(audit.mismatches()) == []
            steps.do_chores(list(Chore.objects.order_by("created_at").values_list("pk", flat=True)))
            assert (look(), list(audit.mismatches()), Chore.objects.count()) == (seen[-1], [], 0)
            assert Family.with_hidden.count() == Family.objects.count()
            tidied.append([model._base_manager.count() for model in (Game, Score, Amendment, Player, User)])
            transaction.set_rollback(True)
        if is_whole:
            break
    turn = seen.index(seen[-1])
    assert turn > 0
    assert seen == [before] * turn + [seen[-1]] * (len(seen) - turn)
    assert tidied == [tidied[0]] * turn + [tidied[-1]] * (len(seen) - turn)


def score_book(family, player):
    return (
        list(Family.objects.values_list("name", flat=True)),
        list(family.players.values_list("name", flat=True)),
        list(Game.objects.filter(participants__player=player).order_by("pk").values_list("status", flat=True)),
        len(exporting.export(family, "csv")),
        len(queries.new_games(family, read(LOG))),
        queries.past_imports(family).filter(undone_at=None).count(),
        career_of(player).games,
    )


def test_an_import(berg):
    assert_all_or_nothing(
        lambda: services.import_games(berg.family, "log", read(LOG)), lambda: score_book(berg.family, berg.adult)
    )


def test_an_import_into_a_new_family(db):
    assert_all_or_nothing(
        lambda: services.import_games(None, "log", read(LOG), new_family="Moe"),
        lambda: ([(family.name, family.players.count()) for family in Family.objects.all()], Game.objects.count()),
    )


def test_an_undo(berg):
    done = services.import_games(berg.family, "log", read(LOG))
    assert_all_or_nothing(
        lambda: services.undo_import(done, by=berg.adult), lambda: score_book(berg.family, berg.adult)
    )
    services.undo_import(done, by=berg.adult)
    logged = Amendment.objects.filter(action=Action.VOIDED, author__player=berg.adult)
    assert [(each.before["status"], each.after["status"]) for each in logged] == [("finished", "voided")] * 45


def test_deleting_a_family(berg, lund):
    services.import_games(berg.family, "log", read(LOG)[:12])
    event, phone = Event(berg.family, 4), client_for(lund.adult)
    event.open_round(online=[1])
    ways_in = [invitations.invite(berg.family, by=berg.adult), event.tournament.entry_path]
    assert_all_or_nothing(
        lambda: erasing.erase_family(berg.family),
        lambda: (
            list(Family.objects.all()),
            berg.child.user.players.count(),
            [b"Berg" in (page := phone.get(path).content) or b"Club night" in page for path in ways_in],
        ),
    )


def test_publishing_a_round(berg):
    event = Event(berg.family, 8, players=[berg.adult], time_limit=30)
    round = event.draw()
    drawing.set_online(round, [1, 2])
    assert_all_or_nothing(
        lambda: rounds.publish(round),
        lambda: (
            event.step,
            len(tables_for(berg.adult)),
            Game.objects.exclude(closes_at=None).count(),
            Game.objects.count(),
        ),
    )


def test_a_draft_that_changes_while_its_tables_are_opened_is_not_published(berg):
    event = Event(berg.family, 8)
    round = event.draw()
    with before_step(2, lambda: drawing.set_online(round, [1])), pytest.raises(Refused, match="changed a moment ago"):
        rounds.publish(round)
    assert not Game.with_staged.exists()


def test_an_import_that_another_overtakes_adds_no_game_or_player_twice(berg):
    with before_step(3, lambda: services.import_games(berg.family, "part", read(LOG)[:5])):
        done = services.import_games(berg.family, "whole", read(LOG))
    assert (done.added, done.duplicates, Game.with_staged.count()) == (40, 5, 45)
    assert Player.objects.filter(name__startswith="Per").count() == 1


def test_a_player_who_is_merged_during_an_import_is_followed(berg):
    per = add_player(berg.family, "Per")
    services.import_games(berg.family, "first", read(LOG)[:1])
    with before_step(4, lambda: merging.merge(berg.child, per, by=berg.adult)):
        services.import_games(berg.family, "whole", read(LOG))
    assert Participant.objects.filter(player=berg.child).count() == 45


def test_a_refused_import_is_swept_away_at_once(berg):
    draft = services.start_import(berg.family, "log", b"", by=None)
    with pytest.raises(Refused, match="cannot both be Kari"):
        services.finish_import(draft, read(LOG), matches={"per": berg.adult})
    assert (Family.with_hidden.count(), Chore.objects.count()) == (1, 0)


def test_a_stored_chore_can_call_nothing_but_a_chore(berg):
    noted = Chore.objects.create(function="games.people.erasing.erase_family", arguments=[berg.family.pk])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(erasing, "erase_family", lambda *_, **__: kill())
        steps.do_chores([noted.pk])
    assert Chore.objects.get() == noted


def test_a_sheet_imported_again_corrects_the_game_until_that_is_undone(berg):
    first, again = read("Runde;Kari;Ola\n1;0;25\n2;10;0"), read("Runde;Ola;Kari\n1;25;0\n2;0;40")
    services.import_games(berg.family, "first", first)
    game = finished_games(berg.family).get()
    done = services.import_games(berg.family, "again", [], corrections=[(game, again[0])])
    assert (done.corrected, sheet_of(game).scores) == (1, [[0, 25], [40, 0]])
    assert Score.objects.exclude(amendment=None).count() == 1
    assert queries.new_games(berg.family, again) == []
    services.undo_import(done, by=berg.adult)
    assert sheet_of(finished_games(berg.family).get()).scores == [[0, 25], [10, 0]]
    assert (queries.new_games(berg.family, first), list(audit.mismatches())) == ([], [])
