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

HOME_NETWORK = ["serve", "--lan", "--open"]


def main() -> None:
    if "UV" not in os.environ:
        sys.exit("Start this with uv: uv run start.py")
    install = [os.environ["UV"], "pip", "install", "--python", sys.executable, "--constraint", "requirements.lock"]
    if subprocess.run([*install, "--editable", "."], cwd=Path(__file__).parent).returncode:
        sys.exit("Kortkveld could not be installed. The first start of each version needs the internet.")
    site.addsitedir(sysconfig.get_path("purelib"))  # Python looked there before anything was installed
    sys.argv = ["kortkveld", *(sys.argv[1:] or HOME_NETWORK)]
    manage.main()


if __name__ == "__main__":
    main()
