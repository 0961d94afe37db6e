"""A family with one of everything, and a browser for each kind of visitor."""

import re
from dataclasses import dataclass
from datetime import date

from django.test import Client

from accounts.models import Invitation, Role, SharedDevice, User
from accounts.services import invitations, keys, players, users
from config.runtime.models import Job
from games.alerts.mail import stop_path
from games.alerts.models import Choices
from games.bots.selfplay import play_game
from games.definition import Definition
from games.ledger.models import Game
from games.ledger.rule_sets.models import RuleSet
from games.ledger.services import corrections, pads
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.sheets.services import start_import
from games.own.services import add_game
from games.seasons.services import close_season, stored_season
from games.tables.chat import services as chat
from games.tables.queries import join_path
from games.tables.services import ending, lobby, opening
from games.tournaments.services import drawing, entries, lifecycle, rounds
from tests.accounts.helpers import shared_tablet
from tests.people.games import play
from tests.support.households import client_for, household, person, tv_of
from tests.walls.visitors import Visitor

YEAR = 2020
# Every name is written as markup, which must stay text.
FAMILY, ABSENT = "Bergsrud", "Hemmelig"
AT_THE_TABLE = ("Karianne", "Gudveig", "Olavinus", "Sigvard")
MARKUP = re.compile("<b>(?:" + "|".join([FAMILY, ABSENT, *AT_THE_TABLE]) + ")")
# What each visitor must never be shown of the family.
SECRETS = {
    **dict.fromkeys(
        [Visitor.STRANGER, Visitor.NEIGHBOUR, Visitor.NEIGHBOURS_TV, Visitor.ADMIN], (FAMILY, ABSENT, *AT_THE_TABLE)
    ),
    Visitor.PASSER_BY: (ABSENT, *AT_THE_TABLE),
    Visitor.GUEST: (ABSENT,),
}


@dataclass
class World:
    browsers: dict
    things: dict  # the family's objects, by URL argument or by the name that a rule is `using`
    words: dict  # URL arguments that name nothing of the family's


def _last_part(path):
    return path.split("/")[-2]


def build():
    berg = household(FAMILY, *AT_THE_TABLE[:3])
    lund = household("Lund", "Sven", "Märta", "Elsa")
    family, host = berg.family, berg.adult
    owner_of_tablet = person(family, AT_THE_TABLE[3])
    absent = players.add_player(family, ABSENT)
    for named in (family, host, berg.grandma, berg.child, owner_of_tablet, absent):
        named.name = f"<b>{named.name}</b>"
        named.save()
    for organiser in (host, owner_of_tablet, lund.adult):
        players.set_organiser(organiser, True)
    User.objects.filter(players__in=[owner_of_tablet, lund.grandma]).update(is_superuser=True, is_staff=True)
    guest, passer_by = (
        players.add_player(family, name, role=Role.GUEST, user=users.create_nameless()) for name in ("Nils", "Per")
    )
    browsers = {
        Visitor.STRANGER: Client(),
        Visitor.GUEST: client_for(guest),
        Visitor.PASSER_BY: client_for(passer_by),
        Visitor.CHILD: client_for(berg.child),
        Visitor.TABLET: shared_tablet(owner_of_tablet, face=owner_of_tablet),
        Visitor.TV: tv_of(family),
        Visitor.NEIGHBOURS_TV: tv_of(lund.family),
        Visitor.ADULT: client_for(berg.grandma),
        Visitor.ORGANISER: client_for(host),
        Visitor.NEIGHBOUR: client_for(lund.adult),
        Visitor.ADMIN: client_for(lund.grandma),
    }
    opening.open_started_table(family, "athlete", [passer_by, "easy"], options={})
    seated = [host, berg.grandma, berg.child, guest]
    play(lund.adult, lund.child, year=YEAR)
    close_season(lund.family, YEAR)
    play(absent, berg.child, year=YEAR)
    things = {
        **_score_book(family, seated),
        **_people(berg, absent),
        **_tables(family, seated),
        **_tournament(family, seated),
        "job_id": Job.objects.create(owner=host.user, title="Undoing", then="/", state="done", message=family.name),
    }
    words = {"kind": "athlete", "year": YEAR, "app_label": "tournaments", "object_id": 1, "url": "nowhere/"}
    return World(browsers, things, words)


def _people(berg, absent):
    return {
        "family_id": berg.family,
        "player_id": berg.child,
        "user": berg.child.user,
        "other_player_id": absent,
        "invitation_token": _last_part(invitations.invite(berg.family, by=berg.adult)),
        "invitation_id": Invitation.objects.get(),
        "sign_in_token": _last_part(keys.sign_in_code(berg.child, by=berg.adult).path),
        "reset_token": _last_part(keys.reset_path(berg.grandma.user)),
        "stop_token": _last_part(stop_path(Choices.objects.create(user=berg.adult.user, mailbox=berg.adult.user))),
        "token": "0" * 32,
        "device_handle": berg.child.user.devices.get().handle,
        "pairedtv_id": berg.family.pairedtvs.get(),
        "shareddevice_id": SharedDevice.objects.get(),
    }


def _score_book(family, seated):
    record = play_game("athlete", ["normal"] * 4, 1, options={"medals": 1}, players=[f"Seat {n}" for n in range(1, 5)])
    played = FinishedGame(
        kind="athlete", seats=seated, played_on=date(YEAR, 4, 1), rounds=[[1, 0, 0, 0]], record=record.to_json()
    )
    game = Game.objects.get(pk__in=add_finished_games(family, [played], by=seated[0]))
    sheet = f"Round,{seated[0].name},{seated[1].name}\n1,0,25\n"
    corrections.correct_date(game, date(YEAR, 12, 24), by=seated[0], reason="It was Christmas")
    return {
        "old_game": game,
        "own_id": add_game(family, Definition(f"<b>{ABSENT}</b>")),
        "amendment": game.amendments.last(),
        "pad": pads.open_pad(family, "kort-og-lang", seated, options={}),
        "ruleset_id": RuleSet.objects.create(family=family, kind="kort-og-lang", name=family.name, options={}),
        "import_id": start_import(family, "old.csv", sheet.encode(), by=seated[0]),
        "open_season": stored_season(family, YEAR + 1),
        "season": close_season(family, YEAR),
    }


def _tables(family, seated):
    host = seated[0]
    table, finished = (opening.open_started_table(family, "athlete", seated, options={}, host=host) for _ in range(2))
    ending.abandon(finished, host)
    waiting = lobby.open_lobby(host, "kort-og-lang")
    for player in seated[1:]:
        lobby.sit(waiting, player)
    return {
        "table_id": table,
        "seat_id": table.seats.get(player=seated[-1]),
        "game_id": table.game,
        "message_id": chat.say(table, host, f"<b>{family.name}</b>"),
        "finished_table": finished,
        "lobby": waiting,
        "lobby_token": _last_part(join_path(waiting)),
    }


def _tournament(family, seated):
    tournament = lifecycle.create_tournament(family, "Easter", kind="athlete")
    entrants = entries.enter(tournament, seated)
    first = drawing.draw_round(tournament, 1)
    rounds.publish(first)
    return {
        "tournament_id": tournament,
        "planned_tournament": lifecycle.create_tournament(family, "Midsummer"),
        "entrant_id": entrants[0],
        "round_id": first,
        "match_id": first.matches.get(),
        "key": tournament.entry_key,
    }
