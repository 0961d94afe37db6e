"""What import-linter cannot see: words in templates and scripts, and imports by an old path."""

import ast
import re
from pathlib import Path

from config import moved

ROOT = Path(__file__).parents[1]
GAME_FOLDERS = {"athlete", "kort_og_lang"}
# "Athlete of the year" is also the season's title, so it takes the game's id or its capitals to name the game.
NAMES_A_GAME = re.compile(r"""(?i:kort.?og.?lang|rummy|medal.game)|["'./]athlete\b(?! of)|ATHLETE|Athlete of the Y""")


def files(*folders, suffixes=(".py",)):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in suffixes)
    return [path.relative_to(ROOT) for path in sorted(paths) if "migrations" not in path.parts]


def test_only_the_registries_name_a_game():
    source = files("accounts", "config", "games", "templates", suffixes=(".py", ".html", ".js", ".css"))
    shared = [path for path in source if not {*GAME_FOLDERS, "demo"} & set(path.parts)]
    assert [path.as_posix() for path in shared if NAMES_A_GAME.search((ROOT / path).read_text("utf-8"))] == [
        "config/moved.py",
        "config/settings.py",
        "games/bots/players.py",
        "games/catalog.py",
        "games/rules/registry.py",
    ]


def test_our_own_code_uses_no_old_path():
    gone = set(moved.PATHS)
    for path in files("accounts", "benchmarks", "config", "games", "tests"):
        for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and path.name != "test_interfaces.py":
                used = {f"{node.module}{mark}{alias.name}" for alias in node.names for mark in ".:"}
                assert not gone & {node.module, *used}, path
