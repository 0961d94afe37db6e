"""When unattended work fails: how long it rests, and what the log may say of it."""

from traceback import walk_tb

LONGEST_REST = 60  # seconds


def rest_after(failures: int) -> int:
    """Seconds until the next try, after so many failures in a row."""
    return min(1 << failures, LONGEST_REST)


def describe(error: BaseException) -> str:
    """The error's class and where it arose. Its text is left out, since it might name a card."""
    return "\n  in ".join([type(error).__name__, *trail(error)])


def trail(error: BaseException) -> list[str]:
    """The calls that led to the error, also those in a worker process."""
    calls = [
        f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}, line {line}"
        for frame, line in walk_tb(error.__traceback__)
    ]
    return [*calls, *getattr(error, "trail_in_worker", ())]
