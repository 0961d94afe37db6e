"""The computer players against their targets: python -m benchmarks.bots [PART...]

It needs the `bench` extra, and exits with 1 if a target is missed.
"""

import sys
from argparse import ArgumentParser

from benchmarks.bots import daily, solving, speed, strength

PARTS = {
    "athlete": strength.athlete,
    "kort-og-lang": strength.kort_og_lang,
    "easy": strength.easy,
    "casual": strength.casual,
    "ready-sets": strength.ready_sets,
    "handicaps": strength.handicaps,
    "speed": speed.against_libraries,
    "solvers": solving.solvers,
    "daily": daily.weeks,
}


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal; the rest count on")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}")
    missed = False
    for part in arguments.parts or PARTS:
        for result in PARTS[part](arguments.seed):
            print(f"{part}: {result}", flush=True)
            missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
