"""Whatever takes a person's access away also closes the sockets that they have open."""

import pytest
from asgiref.sync import sync_to_async

from accounts import consumers
from accounts.consumers import CLOSE_ACCESS_CHANGED
from accounts.models import SharedDevice
from accounts.services import keys
from tests.accounts.helpers import NEW_PASSWORD, shared_tablet, url
from tests.support.households import PASSWORD, client_for
from tests.support.sockets import connects, socket_for

pytestmark = pytest.mark.django_db(transaction=True)


def signs_out(berg, phone):
    phone.post(url("logout"))


def is_removed(berg, phone):
    client_for(berg.adult).post(url("remove_player", berg.child))


def changes_password_elsewhere(berg, phone):
    client_for(berg.child).post(url("password"), {"password": PASSWORD, "new_password": NEW_PASSWORD})


def is_reset_by_an_adult(berg, phone):
    client_for(berg.adult).post(url("player_password", berg.child), {"username": "ola", "password": NEW_PASSWORD})


def uses_a_reset_link(berg, phone):
    client_for(berg.adult).post(keys.reset_path(berg.child.user), {"new_password": NEW_PASSWORD})


def has_the_device_revoked(berg, phone):
    client_for(berg.adult).post(url("revoke_device", berg.child.user.devices.get().handle))


def has_the_account_deleted(berg, phone):
    client_for(berg.adult).post(url("people:erase_child", berg.child), {"name": "Ola", "password": PASSWORD})


def has_the_family_erased(berg, phone):
    client_for(berg.adult).post(url("people:erase_family", berg.family), {"name": "Berg", "password": PASSWORD})


def has_the_tablet_revoked(berg, tablet):
    client_for(berg.adult).post(url("unshare", SharedDevice.objects.get()))


def hands_the_tablet_on(berg, tablet):
    tablet.post(url("face", berg.grandma))


def goes_to_the_faces(berg, tablet):
    tablet.get(url("faces"))


OWN = [signs_out, is_removed, changes_password_elsewhere, is_reset_by_an_adult, uses_a_reset_link]
OWN += [has_the_device_revoked, has_the_account_deleted, has_the_family_erased]
SHARED = [has_the_tablet_revoked, hands_the_tablet_on, goes_to_the_faces]


@pytest.mark.parametrize("happening", OWN + SHARED)
async def test_the_socket_closes_and_cannot_come_back(berg, happening):
    def sign_in():
        return shared_tablet(berg.adult, face=berg.child) if happening in SHARED else client_for(berg.child)

    device, path = await sync_to_async(sign_in)(), f"/ws/family/{berg.family.pk}/"
    socket, same_cookies = socket_for(device, path), socket_for(device, path)
    assert (await socket.connect(timeout=10))[0]
    await sync_to_async(happening)(berg, device)
    while (message := await socket.receive_output(timeout=10))["type"] != "websocket.close":
        assert message["text"] == "changed"
    assert message["code"] == CLOSE_ACCESS_CHANGED
    assert not (await same_cookies.connect(timeout=10))[0]
    for each in (socket, same_cookies):
        await each.disconnect()


async def test_a_change_that_nobody_announced_closes_the_socket_all_the_same(berg, monkeypatch):
    monkeypatch.setattr(consumers, "RECHECK_SECONDS", 0)
    socket = socket_for(await sync_to_async(client_for)(berg.child), f"/ws/family/{berg.family.pk}/")
    await socket.connect(timeout=10)
    await socket.send_to("ping")
    assert await socket.receive_from(timeout=10) == "pong"
    berg.child.user.set_password(NEW_PASSWORD)  # as `changepassword` does
    await berg.child.user.asave()
    await socket.send_to("ping")
    assert (await socket.receive_output(timeout=10))["code"] == CLOSE_ACCESS_CHANGED
    await socket.disconnect()


async def test_a_socket_from_another_sites_page_is_refused(berg):
    phone, path = await sync_to_async(client_for)(berg.adult), f"/ws/family/{berg.family.pk}/"
    assert await connects(phone, path)
    assert not await connects(phone, path, origin="http://localhost:9999")
