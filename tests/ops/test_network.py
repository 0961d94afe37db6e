"""How devices find the server, and what happens when too many do. No test here reaches beyond loopback."""

import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.urls import reverse
from ifaddr import IP, Adapter
from websockets.sync.client import connect

from benchmarks.harness.server import PATIENCE_SECONDS, Server, wait_until
from config.hosting import network
from config.hosting.serving import banner
from tests.ops.support import Visitor


def have_adapters(monkeypatch, *adapters):
    made = [Adapter(name, name, [IP(address, prefix, name)]) for name, address, prefix in adapters]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: made)


@pytest.mark.parametrize(
    ("name", "prefix"),
    [
        ("WireGuard Tunnel", 24),
        ("TAP-Windows Adapter V9", 24),
        ("OpenVPN Data Channel Offload", 24),
        ("Hyper-V Virtual Ethernet Adapter", 20),
        ("utun4", 24),
        ("ipsec0", 24),
        ("nordlynx", 16),
        ("docker0", 16),
        ("office", 32),
    ],
)
@pytest.mark.parametrize("wifi", ["Intel(R) Wi-Fi 6 AX201 160MHz", "en0"])
def test_the_wifi_comes_before_a_tunnel(monkeypatch, wifi, name, prefix):
    have_adapters(monkeypatch, (name, "192.168.0.2", prefix), ("lo", "127.0.0.1", 8), (wifi, "10.0.0.7", 24))
    assert network.lan_addresses() == ["10.0.0.7", "192.168.0.2"]


def test_a_mac_answers_to_the_name_that_it_announces(monkeypatch):
    def scutil(command, **options):
        assert command[1:] == ["--get", "LocalHostName"]
        return subprocess.CompletedProcess(command, 0, "Karis-MacBook-Air\n")

    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(network.socket, "gethostname", lambda: "Mac.lan")
    monkeypatch.setattr(network.subprocess, "run", scutil)
    assert network.local_name() == "karis-macbook-air.local"
    assert {"karis-macbook-air.local", "mac.lan"} <= set(network.own_names())


def test_the_banner_and_shared_links_lead_phones_to_the_home_network(monkeypatch, rf):
    have_adapters(monkeypatch, ("wlan0", "192.168.1.20", 24))
    monkeypatch.setattr(network, "local_name", lambda: "hytta.local")

    text = banner.banner("0.0.0.0", 8000, "/setup/secret/", "utf-8")

    assert "running at http://192.168.1.20:8000/" in text
    assert "also at http://kortkveld.local:8000/" in text
    assert "also at http://hytta.local:8000/" in text
    assert banner.qr_code("http://192.168.1.20:8000/setup/secret/", "utf-8") in text
    assert "  http://192.168.1.20:8000/setup/secret/\n" in text
    assert banner.banner("0.0.0.0", 8000, None, "cp1252").isascii()
    assert banner.url_to_open("0.0.0.0", 8000, "/connect/") == "http://localhost:8000/connect/"

    at_the_server = rf.get("/", headers={"Host": "localhost:8000"}, SERVER_PORT="8000")
    assert network.shareable_url(at_the_server, "/join/") == "http://localhost:8000/join/"
    monkeypatch.setattr(network, "serves_lan", True)
    assert network.shareable_url(at_the_server, "/join/") == "http://192.168.1.20:8000/join/"


def test_the_page_for_phones_shows_a_code_only_when_one_would_work(monkeypatch, client, db):
    def page():
        return client.get(reverse("home:connect"), headers={"Host": "localhost:8000"}, SERVER_PORT="8000").text

    have_adapters(monkeypatch)
    assert ("--lan" in page(), "qr-code" in page()) == (True, False)
    monkeypatch.setattr(network, "serves_lan", True)
    assert ("on no network" in page(), "qr-code" in page()) == (True, False)
    have_adapters(monkeypatch, ("wlan0", "192.168.1.20", 24))
    assert ("http://192.168.1.20:8000/" in page(), ".local" in page()) == (True, False)
    monkeypatch.setattr(network, "announced_name", "kortkveld.local")
    assert "http://kortkveld.local:8000/" in page()


@pytest.mark.process
@pytest.mark.services
def test_the_name_follows_the_server_to_a_new_address(site):
    """In a network namespace that has only a loopback device, so that nothing is announced on a real network."""
    alone = ["unshare", "--net", "--map-root-user", sys.executable, Path(__file__).with_name("moving_house.py")]
    done = subprocess.run([*alone, site.data], env=site.env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 0, done.stderr


@pytest.mark.process
def test_with_room_for_512_sockets_the_last_devices_are_turned_away_and_the_rest_play_on(site):
    """As on Windows. The server also opens the page with the QR code, in a browser that only notes the address."""
    opened = site.data / "opened"
    site.share_static_files()
    browser = shlex.join(["sh", "-c", f'echo "$0" > {opened}', "%s"])
    limited = ["sh", "-c", 'ulimit -n 512 && exec "$@"', "sh", *site.program]
    with Server(site.data, {"BROWSER": browser}, args=["--open"], program=limited) as site, ExitStack() as crowd:
        assert wait_until(lambda: opened.exists() and opened.read_text(), "the browser") == f"{site.url}/connect/\n"
        kari = Visitor(site.url).sign_in()
        screen = crowd.enter_context(
            connect(f"{site.socket_url}/ws/family/1/", additional_headers=kari.headers, proxy=None)
        )
        devices = [crowd.enter_context(socket.create_connection(("127.0.0.1", site.port), 60)) for _ in range(600)]

        def refusal():
            try:
                return site.get("/healthz")
            except ConnectionError:
                return None  # until those before it have been turned away

        response, body = wait_until(refusal, "an answer")
        assert (response.status, "Prøv igjen om litt" in body.decode()) == (503, True)
        assert screen.ping().wait(60)
        devices[400].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert devices[400].recv(1000).startswith(b"HTTP/1.1 200")

        crowd.close()
        wait_until(site.is_healthy, "room again")
        assert "Turned a device away" in site.log
