"""Each way of installing, in a clean environment outside the checkout, gives the whole site."""

import json
import subprocess
import sys
import venv

import pytest

from benchmarks.harness.server import ROOT, Server
from tests.ops.support import Visitor, static_files_in

# They fetch the dependencies from the package index.
pytestmark = [pytest.mark.process, pytest.mark.services]


def pip(*args):
    subprocess.run(
        [sys.executable, "-m", "pip", "--quiet", *args], check=True, env=Server(ROOT).env | {"PYTHONPATH": ""}
    )


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("kortkveld-*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_the_whole_site(source, tmp_path):
    venv.create(tmp_path / "venv")
    pip("--python", tmp_path / "venv", "install", "--no-compile", "-c", ROOT / "requirements.lock", source(tmp_path))
    site = Server(tmp_path / "data", {"PYTHONPATH": ""}, program=[str(tmp_path / "venv/bin/kortkveld")])
    (site.data / "static").mkdir(parents=True)

    users = json.loads(site.run("demo", "--json").stdout)["users"]
    adult, admin = (next(user for user in users if user["role"] == role) for role in ("adult", "admin"))
    with site:
        for language, words in {"en": "Sign in", "sv": "Logga in", "nb": "Logg inn"}.items():
            assert words in site.get("/accounts/login/", {"Accept-Language": language})[1].decode()
        visitor = Visitor(site.url).sign_in(adult["username"], adult["password"])
        pages = [visitor.get(path) for path in ("/", "/games/", "/seasons/", "/tournaments/", "/tables/new/")]
        pages.append(Visitor(site.url).sign_in(admin["username"], admin["password"]).get("/admin/"))
        assert adult["family"] in pages[0]
        files = static_files_in("".join(pages))
        assert len(files) > 10
        assert {site.get(path)[0].status for path in files} == {200}
        assert site.stop() == 0
    assert "ERROR" not in site.log
