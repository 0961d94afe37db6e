"""Real PostgreSQL, Redis, nginx and Caddy, each in a throwaway folder on a loopback port.

`python -m benchmarks.harness.services COMMAND...` runs a command with DATABASE_URL set to such a PostgreSQL.
"""

import os
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from benchmarks.harness.server import PATIENCE_SECONDS, free_port, wait_until


def program(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*map(str, debian), os.environ["PATH"], "/usr/sbin"]))
    assert found, f"{name} is not installed. On Debian: apt install postgresql redis-server nginx-light caddy"
    return found


class Service:
    stop_signal = signal.SIGTERM
    account: dict[str, Any] = {}

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="kortkveld-service-"))
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def pid(self) -> int:
        assert self.process, "The service is not running."
        return self.process.pid

    def command(self) -> list[str]:
        raise NotImplementedError

    def answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("ab") as output:
            process = subprocess.Popen(self.command(), stdout=output, stderr=output, cwd=self.folder, **self.account)
        self.process = process
        wait_until(lambda: process.poll() is not None or self.answers(), f"{type(self).__name__} to start")
        assert process.poll() is None, log.read_text()

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(PATIENCE_SECONDS)
            self.process = None


class Postgres(Service):
    stop_signal = signal.SIGINT  # which cuts its clients off
    account = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root

    def __init__(self, *, durable: bool = False) -> None:
        super().__init__()
        self.durable = durable
        if self.account:
            shutil.chown(self.folder, **self.account)
        options = ["--username=kortkveld", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        command = [program("initdb"), *options, "data"]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.account)

    def command(self) -> list[str]:
        sync = [] if self.durable else ["-F"]
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *sync]

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def url(self, database: str) -> str:
        return f"postgres://kortkveld@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def listeners(self, pattern: str) -> int:
        """How many connections are subscribed to the channels that match."""
        with redis.Redis.from_url(self.url) as client:
            return sum(count for _, count in client.pubsub_numsub(*client.pubsub_channels(pattern)))


class Nginx(Service):
    """Serves `self.site`, the text of a file in sites-enabled."""

    site = ""

    def command(self) -> list[str]:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {self.folder / kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid {self.folder / 'pid'}; events {{}}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {folders}\n{self.site}\n}}")
        return [program("nginx"), "-e", "stderr", "-c", str(self.folder / "nginx.conf")]


class Caddy(Service):
    """Serves `self.site`, a Caddyfile that opens with global options, with a certificate from its own authority."""

    site = ""

    @property
    def authority(self) -> Path:
        return self.folder / "pki/authorities/local/root.crt"

    def command(self) -> list[str]:
        options = [
            *("admin off", "default_bind 127.0.0.1", f"http_port {free_port()}", f"https_port {self.port}"),
            *("local_certs", "skip_install_trust", f"storage file_system {self.folder}"),
        ]
        (self.folder / "Caddyfile").write_text(self.site.replace("{", "\n".join(["{", *options]), 1))
        return ["env", f"XDG_CONFIG_HOME={self.folder}", program("caddy"), "run"]

    def answers(self) -> bool:
        """It listens before it has a certificate to show."""
        try:
            ssl.get_server_certificate(("localhost", self.port))
        except OSError:
            return False
        return True


if __name__ == "__main__":
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.new_database()})
    sys.exit(status)
