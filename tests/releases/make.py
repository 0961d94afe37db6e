"""`python -m tests.releases.make` saves a small site as this version stores it. Run it for each release.

The folders of released versions are never made again: every later version must open them.
"""

import json
import shutil
import tempfile
import tomllib
from pathlib import Path

from benchmarks.harness.server import ROOT, Server

FOLDER = Path(__file__).parent
FILL = "from tests.releases.contents import fill; fill()"


def score_book(site: Server) -> list[dict[str, object]]:
    """The family's games, as `import_scores` promises to report them."""
    export = site.data / "export.json"
    site.run("export_scores", "--family", "Berg", "--output", export)
    games = json.loads(site.run("import_scores", export, "--family", "Berg", "--dry-run", "--json").stdout)["games"]
    return [{key: game[key] for key in ("game", "date", "players", "rounds", "totals", "winners")} for game in games]


if __name__ == "__main__":
    release = FOLDER / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    release.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        site = Server(Path(folder) / "data", {"KORTKVELD_SECRET_KEY": "a key that only this test fixture uses"})
        site.run("migrate")
        site.run("shell", "--command", FILL)
        site.run("backup", release / "backup.zip")
        shutil.copy(site.data / "kortkveld.sqlite3", release)
        (release / "games.json").write_text(json.dumps(score_book(site), ensure_ascii=False) + "\n")
    print(f"Saved {release}.")
