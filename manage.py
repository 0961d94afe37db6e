#!/usr/bin/env python3
"""Kortkveld's command line. Installed, it is called `kortkveld`."""

import os
import sys


def main() -> None:
    # Imported here, since the computer players' processes load this file too and have no use for Django.
    from config.cli import run

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    run(sys.argv)


if __name__ == "__main__":
    main()
