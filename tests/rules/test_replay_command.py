import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings

from games.rules.records import MAX_BYTES
from tests.rules.support import encoded
from tests.rules.test_reading import MEDAL

pytestmark = pytest.mark.process
ILLEGAL = {**MEDAL, "moves": [*MEDAL["moves"], {"seat": 1, "move": "end"}]}


@pytest.fixture
def replay(tmp_path):
    def start(*args):
        env = {**os.environ, "DJANGO_SETTINGS_MODULE": "config.settings", "KORTKVELD_DATA": str(tmp_path / "data")}
        command = [sys.executable, Path(settings.BASE_DIR, "manage.py"), "replay", *args]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(command, env=env, cwd=tmp_path, **pipes)

    return start


def test_legal_files_give_a_line_each_and_need_no_database(replay, tmp_path):
    (tmp_path / "plain.json").write_bytes(encoded(MEDAL))
    (tmp_path / "windows.json").write_text(json.dumps(MEDAL, indent=1), encoding="utf-8-sig", newline="\r\n")
    process = replay("plain.json", "windows.json")
    out, errors = process.communicate(timeout=60)
    assert [json.loads(line)["position"]["winners"] for line in out.splitlines()] == [[0], [0]]
    assert (process.returncode, errors, list(tmp_path.rglob("*.sqlite3"))) == (0, b"", [])


def test_each_line_of_input_is_answered_at_once_and_a_bad_one_spoils_no_other(replay):
    with replay("-", "missing.json") as process:

        def ask(line):
            process.stdin.write(line)
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        assert "position" in ask(b"\xef\xbb\xbf" + encoded(MEDAL) + b"\r\n")
        assert ask(b"\r\n" + encoded(ILLEGAL) + b"\n").items() >= {"error": "illegal", "move": 2}.items()
        assert "nested" in ask(b"[" * 100_000 + b"\n")["reason"]
        assert "larger" in ask(b"x" * (2 * MAX_BYTES + 5) + b"\n")["reason"]
        assert "larger" in ask(b" " * (MAX_BYTES + 5) + encoded(MEDAL) + b"\n")["reason"]
        assert "position" in ask(encoded(MEDAL) + b"\n")
        process.stdin.close()
        assert "cannot read missing.json" in json.loads(process.stdout.read())["reason"]
        assert (process.wait(60), process.stderr.read()) == (1, b"")
