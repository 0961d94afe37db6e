"""A log that a person can read and pass on: no tokens, no stored rows, and no page of errors for one outage."""

import logging
import re
import time

from config.runtime.database.trouble import is_outage

QUIET_SECONDS = 30
TOKEN_IN_PATH = re.compile(r"(?<=/)[\w:=-]{20,}|(?<=\?)\S+=\S+")
# PostgreSQL quotes the row or the statement that it refuses, and that may hold a hand of cards.
QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*$", re.MULTILINE)


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname:<7} {message}", "%Y-%m-%d %H:%M:%S", style="{")

    def format(self, record: logging.LogRecord) -> str:
        plain = logging.makeLogRecord({**vars(record), "msg": _message(record), "args": None, "exc_text": None})
        if _outage(record):
            plain.exc_info = None
        return QUOTED_ROW.sub(r"\1: (left out)", super().format(plain))


class NoRepeats(logging.Filter):
    """Lets the same warning or error through once in a while."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: set[str] = set()
        self.since = time.monotonic()

    def filter(self, record: logging.LogRecord) -> bool:
        if time.monotonic() - self.since > QUIET_SECONDS:
            self.seen, self.since = set(), time.monotonic()
        message = f"{_message(record)} {record.exc_info and record.exc_info[0]}"
        is_new = message not in self.seen
        self.seen.add(message)
        return is_new or record.levelno < logging.WARNING


def _message(record: logging.LogRecord) -> str:
    message = _outage(record) or record.getMessage()
    request = getattr(record, "request", None)
    if request is not None and getattr(request, "resolver_match", None):
        message = message.replace(request.path, f"/{request.resolver_match.route}")
    return TOKEN_IN_PATH.sub("…", message) if record.levelno >= logging.WARNING else message


def _outage(record: logging.LogRecord) -> str | None:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    reason = str(error).strip().partition("\n")[0]
    if is_outage(error):
        return f"The database is out of action: {reason}"
    if type(error).__module__ == "redis.exceptions":
        return f"Redis is out of action: {reason}"
    return None
