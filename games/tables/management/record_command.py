"""What `replay` and `suggest` share: records in, one JSON line out for each."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.rules.errors import Malformed
from games.rules.reading import Json, Node
from games.rules.records import MAX_BYTES, IllegalRecord, Record, parse_record_json, read_record


class RecordCommand(BaseCommand):
    requires_system_checks = ()

    def answer(self, record: Record, source: Node, options: dict[str, Any]) -> Json:
        """The line for one record. `source` is its JSON, with any further top-level keys."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for one a line on standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for name in options["files"]:
            for line in self._answers(name, options):
                failed |= "error" in line
                self.stdout.write(json.dumps(line))
                self.stdout.flush()
        if failed:
            sys.exit(1)

    def _answers(self, name: str, options: dict[str, Any]) -> Iterator[Json]:
        if name == "-":
            yield from (self._answer(line, options) for line in _input_lines())
            return
        try:
            with Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            yield {"error": "malformed", "reason": f"cannot read {name}: {error.strerror}"}
        else:
            yield self._answer(data, options)

    def _answer(self, data: bytes, options: dict[str, Any]) -> Json:
        try:
            source = parse_record_json(data)
            return self.answer(read_record(source), Node(source, "record"), options)
        except Malformed as error:
            return {"error": "malformed", "reason": str(error)}
        except IllegalRecord as error:
            return {"error": "illegal", "move": error.index, "reason": error.reason.value, "code": error.reason.name}


def _input_lines() -> Iterator[bytes]:
    """The lines that are not blank. Of one that is too long, only enough to refuse it is kept."""
    while line := sys.stdin.buffer.readline(MAX_BYTES + 1):
        if len(line) > MAX_BYTES or line.strip():
            yield line
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_BYTES)
