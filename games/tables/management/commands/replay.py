from typing import Any

from games.rules.reading import Json, Node
from games.rules.records import Record
from games.tables.management.record_command import RecordCommand


class Command(RecordCommand):
    help = "Plays through game records and prints the final position of each, or what is wrong with it."

    def answer(self, record: Record, source: Node, options: dict[str, Any]) -> Json:
        return {"position": record.rules.position(record.replay())}
