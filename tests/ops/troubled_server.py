"""`kortkveld`, with a clock that SIGUSR1 sets back an hour, and a coach who can be kept thinking."""

import os
import signal
import time
from pathlib import Path

import manage
from games.tables.replays import review_step

DATA = Path(os.environ["KORTKVELD_DATA"])
review_from, real_time = review_step.review_from, time.time


def review_one_turn(record, position, _seconds):
    """Notes each step. All but the first last for as long as the file `hold` is there."""
    with (DATA / "steps").open("a") as steps:
        steps.write(f"{position} {os.getpid()}\n")
    while position and (DATA / "hold").exists():
        time.sleep(0.05)
    return review_from(record, position, 0)


def set_clock_back(*_):
    time.time = lambda: real_time() - 3600


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, set_clock_back)
    manage.main()
else:  # in a worker
    review_step.review_from = review_one_turn
