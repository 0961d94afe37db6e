"""Each way of installing, in a clean environment outside the checkout, gives the whole site."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from benchmarks.harness.server import ROOT, Server, free_port
from config.cli import our_version
from tests.ops.support import Visitor, static_files_in

# They fetch the dependencies from the package index.
pytestmark = [pytest.mark.process, pytest.mark.services]

LOCK = ROOT / "requirements.lock"
WITH_UV = {"PYTHONPATH": "", "UV_PYTHON": sys.executable}
PRINT_INSTALLED = "from importlib.metadata import *; print(*(f'{d.name}=={d.version}' for d in distributions()))"


def output_of(*command):
    return subprocess.run(command, check=True, env=os.environ | WITH_UV, stdout=subprocess.PIPE, text=True).stdout


def test_a_wheel_holds_every_file_of_the_site(tmp_path):
    output_of(find_uv_bin(), "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT)
    folders = ("manage.py", "accounts", "config", "games", "seeds", "templates")
    with zipfile.ZipFile(next(tmp_path.glob("kortkveld-*.whl"))) as wheel:
        assert set(output_of("git", "-C", ROOT, "ls-files", *folders).splitlines()) - set(wheel.namelist()) == set()


def test_a_copy_installed_from_git_serves_the_whole_site(site, tmp_path):
    uv, venv = find_uv_bin(), tmp_path / "venv"
    output_of(uv, "venv", "--quiet", venv)
    output_of(uv, "pip", "install", "--quiet", "--python", venv, "--constraint", LOCK, f"git+{ROOT.as_uri()}")
    site = Server(site.data, {"PYTHONPATH": ""}, program=[str(venv / "bin/kortkveld")])
    (site.data / "static").mkdir()

    with site:
        for language, words in {"en": "Sign in", "sv": "Logga in", "nb": "Logg inn"}.items():
            assert words in site.get("/accounts/login/", {"Accept-Language": language})[1].decode()
        visitor = Visitor(site.url).sign_in()
        pages = [
            visitor.get(path) for path in ("/", "/games/", "/seasons/", "/tournaments/", "/tables/new/", "/admin/")
        ]
        assert "Berg" in pages[0]
        files = static_files_in("".join(pages))
        assert len(files) > 10
        assert {site.get(path)[0].status for path in files} == {200}
        assert site.stop() == 0
    assert "ERROR" not in site.log


def test_the_macs_launcher_runs_the_site_with_the_locked_versions_and_then_needs_no_internet(tmp_path):
    path = f"{Path(find_uv_bin()).parent}{os.pathsep}{os.environ['PATH']}"
    site = Server(tmp_path / "data", WITH_UV | {"PATH": path}, program=[str(ROOT / "Start on Mac.command")])
    printed = site.run("shell", "--no-imports", "--command", PRINT_INSTALLED).stdout
    installed = {line.lower().replace("_", "-").replace("zope.", "zope-") for line in printed.split()}
    locked = {line.split()[0] for line in LOCK.read_text().splitlines()}
    assert [line.partition("==")[0] for line in installed - locked] == ["kortkveld"]
    assert not any(line.startswith("pytest") for line in installed)

    site.env["UV_DEFAULT_INDEX"] = f"http://127.0.0.1:{free_port()}"
    assert site.run("--version").stdout == f"{our_version()}\n"
