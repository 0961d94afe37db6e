"""The real server in a process of its own, for browser tests, fault tests and benchmarks."""

import contextlib
import hashlib
import http.client
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 180  # only a failing test waits this long

T = TypeVar("T")


def free_port() -> int:
    """A port below the range used for outgoing connections, so that none takes it during a restart."""
    while True:
        port = random.SystemRandom().randrange(15_000, 32_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def wait_until(condition: Callable[[], T | None], what: str, seconds: float = PATIENCE_SECONDS) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return result


class Server:
    """`kortkveld serve` on a loopback port, with `data` as its data folder.

    `env` adds to a clean environment: production settings, SQLite and the in-memory layer unless it says otherwise.
    """

    def __init__(
        self,
        data: Path,
        env: Mapping[str, str] | None = None,
        *,
        args: Sequence[str] = (),
        program: Sequence[str] = (sys.executable, str(ROOT / "manage.py")),
    ) -> None:
        self.data, self.args, self.program = data, list(args), list(program)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        dropped = ("KORTKVELD_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        self.env |= {"KORTKVELD_DATA": str(data), "PYTHONPATH": str(ROOT), **(env or {})}
        self.log_file = data.parent / f"{data.name}-{self.port}.log"
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.kill()

    @property
    def pid(self) -> int:
        assert self.process, "The server is not running."
        return self.process.pid

    @property
    def log(self) -> str:
        """All that the server has printed, over all its starts."""
        return self.log_file.read_text() if self.log_file.exists() else ""

    def start(self) -> Self:
        self.share_static_files()
        earlier = len(self.log)
        with self.log_file.open("ab") as log:
            command = [*self.program, "serve", "--port", str(self.port), *self.args]
            process = self.process = subprocess.Popen(
                command, env=self.env, cwd=self.data.parent, stdout=log, stderr=log, start_new_session=True
            )

        def is_up() -> bool:
            if process.poll() is not None:
                raise RuntimeError(f"The server ended with status {process.returncode}:\n{self.log[earlier:]}")
            return "Kortkveld is running" in self.log[earlier:] and self.is_healthy()

        try:
            wait_until(is_up, "the server to start")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self) -> int:
        """Send SIGTERM, and return the exit status."""
        assert self.process, "The server is not running."
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.kill()

    def kill(self) -> None:
        """`kill -9` the server and its workers."""
        if self.process:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def restart(self) -> Self:
        """Start again on the same port, after an orderly stop if it is still running."""
        if self.process:
            self.stop()
        return self.start()

    def run(self, *args: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run another `kortkveld` command on the same data."""
        command = [*self.program, *map(str, args)]
        done = subprocess.run(
            command, env=self.env, cwd=self.data.parent, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
        assert not (check and done.returncode), f"{args} failed:\n{done.stdout}{done.stderr}"
        return done

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> tuple[http.client.HTTPResponse, bytes]:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE_SECONDS)) as connection:
            connection.request("GET", path, headers=dict(headers or {}))
            response = connection.getresponse()
            return response, response.read()

    def is_healthy(self) -> bool:
        try:
            return self.get("/healthz")[0].status == 200
        except OSError:
            return False

    def share_static_files(self) -> None:
        """Compressing them takes seconds, so all test servers of one installation use one copy."""
        self.data.mkdir(parents=True, exist_ok=True)
        if not (self.data / "static").exists():
            key = hashlib.sha256(repr((self.program, self.env.get("DJANGO_SETTINGS_MODULE"))).encode()).hexdigest()
            shared = Path(tempfile.gettempdir()) / f"kortkveld-test-static-{os.getuid()}-{key[:12]}"
            shared.mkdir(exist_ok=True)
            (self.data / "static").symlink_to(shared)
