import re

from benchmarks.harness.server import ROOT

MANUAL = (ROOT / "docs/settings.md").read_text()


def test_every_setting_is_in_the_manual():
    read = set(re.findall(r'env\.\w+\("([A-Z_]+)"', (ROOT / "config/settings.py").read_text()))
    assert set(re.findall(r"^\| `([A-Z_]+)`", MANUAL, re.MULTILINE)) == read | {"KORTKVELD_CHROMIUM"}


def test_the_limits_point_at_files_that_exist():
    paths = re.findall(r"`((?:accounts|config|games)/\S*)`", MANUAL)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
