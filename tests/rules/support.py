import json
from pathlib import Path

from games.rules.errors import Malformed
from games.rules.records import IllegalRecord, parse_record_json, read_record

FILES = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_text(encoding="utf-8").splitlines()]


def answer(data):
    """What a record's bytes come to. Any other exception is a fault of the rules."""
    try:
        record = read_record(parse_record_json(data))
        return {"position": json.loads(json.dumps(record.rules.position(record.replay())))}
    except Malformed as error:
        return {"error": "malformed", "reason": str(error)}
    except IllegalRecord as error:
        return {"error": "illegal", "move": error.index, "code": error.reason.name}


def encoded(record):
    return json.dumps(record).encode()
