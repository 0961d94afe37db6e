# /// script
# requires-python = ">=3.11,<3.15"
# dependencies = []
# ///
"""`uv run start.py` serves the home network, on any system. With arguments it runs that `kortkveld` command.

For the lines above uv fetches a Python if need be, and keeps an environment. Once the locked versions are in that,
a start needs no internet.
"""

import os
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

import manage

FOLDER = Path(__file__).resolve().parent
HOME_NETWORK = ["serve", "--lan", "--open"]


def install() -> None:
    """Only when something has changed, since uv would ask the internet every time."""
    wanted = b"".join((FOLDER / name).read_bytes() for name in ("pyproject.toml", "requirements.lock"))
    installed = Path(sys.prefix) / "kortkveld-installed"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    installed.unlink(missing_ok=True)
    command = [os.environ["UV"], "pip", "install", "--python", sys.executable, "--constraint", "requirements.lock"]
    if subprocess.run([*command, "--editable", "."], cwd=FOLDER).returncode:
        sys.exit("Kortkveld could not be installed. The first start of each version needs the internet.")
    installed.write_bytes(wanted)
    site.addsitedir(sysconfig.get_path("purelib"))  # Python looked there before anything was installed


def main() -> None:
    if "UV" not in os.environ:
        sys.exit("Start this with uv: uv run start.py")
    install()
    sys.argv = ["kortkveld", *(sys.argv[1:] or HOME_NETWORK)]
    manage.main()


if __name__ == "__main__":
    main()
