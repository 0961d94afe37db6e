"""Score files read into plain values, without the database. What is unclear is asked or refused, never guessed."""

from games.ledger.sheets.reading.errors import Unreadable
from games.ledger.sheets.reading.files import read_file
from games.ledger.sheets.reading.interview import Interview, Question
from games.ledger.sheets.reading.model import ReadGame, Round, Seat

__all__ = ["Interview", "Question", "ReadGame", "Round", "Seat", "Unreadable", "read_file"]
