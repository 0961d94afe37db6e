"""Families for tests."""

from dataclasses import dataclass
from datetime import date

from django.test import Client

from accounts import tokens
from accounts.models import Family, PairedTv, Player, Role, User
from accounts.services import tvs
from accounts.services.players import add_player

PASSWORD = "kort og lang 12"


@dataclass
class Household:
    family: Family
    adult: Player
    grandma: Player
    child: Player


def person(family, name, role=Role.ADULT, **fields):
    """A player who signs in with the name in lower case and PASSWORD."""
    user = User.objects.create_user(name.lower(), password=PASSWORD)
    return add_player(family, name, role=role, user=user, **fields)


def household(name, adult, grandma, child):
    family = Family.objects.create(name=name, time_zone="Europe/Oslo")
    return Household(
        family,
        adult=person(family, adult, birth_date=date(1985, 3, 1)),
        grandma=person(family, grandma, birth_date=date(1950, 5, 17)),
        child=person(family, child, Role.CHILD, birth_date=date(2019, 6, 6)),
    )


def client_for(player):
    client = Client()
    client.force_login(player.user, backend="accounts.backends.NameBackend")
    return client


def tv_of(family, language="en"):
    client, token = Client(), tokens.new_token()
    PairedTv.objects.create(family=family, digest=tokens.digest(token), language=language)
    client.cookies[tvs.COOKIE] = token
    return client


def tv_cookie(family, url, language="en"):
    """What makes a browser a paired TV."""
    return {"name": tvs.COOKIE, "value": tv_of(family, language).cookies[tvs.COOKIE].value, "url": url}
