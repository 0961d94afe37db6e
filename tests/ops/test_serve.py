import gzip
import signal
import socket

import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from benchmarks.harness.server import Server, free_port
from tests.ops.support import Visitor, refusal, sql, static_files_in

pytestmark = pytest.mark.process


def test_the_first_start_and_the_ways_of_reaching_it_wrongly(tmp_path):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C, as do its children
    with Server(tmp_path / "Åse’s data #1?") as site:
        assert f"Kortkveld is running at {site.url}/" in site.log
        link = site.log.split("the first family:\n")[1].split()[0]
        page = Visitor(site.url).get(link.removeprefix(site.url))
        assert 'type="password"' in page

        script = next(path for path in static_files_in(page) if "/js/live." in path)
        response, body = site.get(script, {"Accept-Encoding": "gzip"})
        assert "immutable" in response.headers["Cache-Control"]
        imported = gzip.decompress(body).decode().split('from "./')[1].split('"')[0]
        assert "immutable" in site.get(f"/static/js/{imported}")[0].headers["Cache-Control"]

        response, body = site.get("/", {"Host": "cards.home"})
        assert (response.status, b"KORTKVELD_HOSTS" in body) == (400, True)
        assert "KORTKVELD_HOSTS" in site.log

        with socket.create_connection(("127.0.0.1", site.port), timeout=60) as upload:
            upload.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
            assert upload.recv(1000).endswith(b"The upload is larger than 32 MB.\n")

        with socket.create_connection(("127.0.0.1", site.port), timeout=60) as upload:
            head = b"Host: localhost\r\nContent-Type: multipart/form-data; boundary=x\r\nContent-Length: 4"
            upload.sendall(b"POST /nowhere/ HTTP/1.1\r\n" + head + b"\r\n\r\njunk")
            assert upload.recv(1000).startswith(b"HTTP/1.1 404")  # had Twisted parsed it, on the loop, it would say 400

        assert f"Port {site.port} is in use" in refusal(site, "serve", "--port", site.port)
        assert "REDIS_URL" in refusal(site, "serve", "--port", free_port())

        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(60) == 0
        assert "Traceback" not in site.log


def test_sigterm_cuts_sockets_so_that_they_reconnect_and_ends_cleanly(site):
    kari = Visitor(site.start().url).sign_in()
    with connect(f"{site.socket_url}/ws/family/1/", additional_headers=kari.headers, proxy=None) as screen:
        assert site.stop() == 0
        with pytest.raises(ConnectionClosedError):
            screen.recv(60)
    assert site.log.count("Stopping.") == 1
    assert site.log.endswith("Stopped.\n")
    assert "ERROR" not in site.log
    assert "WARNING" not in site.log


def test_a_data_folder_that_cannot_be_written_stops_only_what_needs_it(tmp_path):
    (tmp_path / "file").touch()
    site = Server(tmp_path / "unused", {"KORTKVELD_DATA": str(tmp_path / "file/data")})
    assert "set KORTKVELD_DATA to another folder" in refusal(site, "serve", "--port", site.port)
    assert site.run("schedule", "--players", 4, "--table-size", 4, "--rounds", 1).stdout


def test_wrong_settings_and_absent_services_get_a_message(site):
    nobody = f"127.0.0.1:{free_port()}"
    serve = ("serve", "--port", site.port)

    assert "KORTKVELD_URL must be" in refusal(Server(site.data, {"KORTKVELD_URL": "cards"}), "check")
    line = refusal(Server(site.data, {"DATABASE_URL": f"postgres://kari:hunter2@{nobody}/cards"}), *serve)
    assert "Check that PostgreSQL is running" in line
    assert "hunter2" not in line
    done = Server(site.data, {"REDIS_URL": f"redis://{nobody}"}).run(*serve, check=False)
    assert (done.returncode, "Start Redis" in done.stderr) == (1, True)


def test_a_database_from_a_newer_version_is_refused_unharmed(site):
    sql(site, "INSERT INTO django_migrations (app, name, applied) VALUES ('ledger', '9999_later', '2040-01-01')")
    before = (site.data / "kortkveld.sqlite3").read_bytes()
    for command in (["serve", "--port", site.port], ["migrate"]):
        assert "newer version of Kortkveld" in refusal(site, *command)
    assert (site.data / "kortkveld.sqlite3").read_bytes() == before


def test_behind_https_the_deployment_check_is_clean(site):
    site.env["KORTKVELD_URL"] = "https://cards.example.org"
    assert "no issues (0 silenced)" in site.run("check", "--deploy").stdout
