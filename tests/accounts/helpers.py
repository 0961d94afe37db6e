from django.test import Client
from django.urls import reverse

from accounts.models import Role
from accounts.services.players import add_player
from tests.support.households import PASSWORD, client_for

NEW_PASSWORD = "tre kort och en lång"


def url(name, *objects):
    return reverse(name if ":" in name else f"accounts:{name}", args=[getattr(each, "pk", each) for each in objects])


def actor_at(client):
    """Who the site takes this browser for."""
    return client.get(url("me")).wsgi_request.actor


def sign_in(username, password=PASSWORD, client=None, **extra):
    return (client or Client()).post(url("login"), {"username": username, "password": password}, **extra)


def can_sign_in(username, password=PASSWORD):
    return sign_in(username, password).status_code == 302


def also_in(household, player, role=Role.CHILD):
    return add_player(household.family, player.name, role=role, user=player.user)


def shared_tablet(adult, face=None):
    tablet = client_for(adult)
    tablet.post(url("share"))
    if face:
        tablet.post(url("face", face))
    return tablet
