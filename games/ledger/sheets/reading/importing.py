"""What the importer asks of a game. Its words, and its patterns for them, are as `bare_words` leaves a text."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.cells import Cell, read_cell
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame, Round, agreed_rounds
from games.ledger.sheets.reading.round_reader import RoundReader
from games.ledger.sheets.reading.words import Heading


class Importing:
    """A plain game, known by its name, with a number for each player in each round. A game overrides what differs."""

    # These tell a game's sheets from the others', so they bear on every file.
    other_names: tuple[str, ...] = ()  # patterns, besides its name in the catalog
    headings: Mapping[Heading, str] = {}  # its own, with commas between
    round_words: tuple[str, ...] = ()  # patterns for what it alone says in place of "round"
    units: tuple[str, ...] = ()  # patterns for what it says in place of "points", after a number
    full_sheet = 0  # so many rounds and a gap end a game, and an export has a column for each
    race_to = 0  # the total that wins, if it is so low that the numbers alone give the game away

    highest_score = limits.POINTS  # from 0 up to this, a number needs no check
    has_low_totals = True  # whether 1, 2 and 3 could be totals rather than places
    round_reader = RoundReader

    def round_named(self, text: str) -> int | None:
        """The number of the round that has this name."""
        return None

    def read_score(self, text: str, name: str, place: Place, interview: Interview) -> Cell:
        """Raises `Unreadable`."""
        return read_cell(text, name, place)

    def check_logged_zeros(self, game: ReadGame, games_with_zero: int, interview: Interview) -> None:
        """Deal with a total of 0 in a log, if the game makes it unlikely."""

    def infer_house_rules(self, game: ReadGame, interview: Interview) -> None:
        """Note what the scores of an old game show of its length, so that it distorts no record."""
        last = max((played.contract or 0 for played in game.rounds), default=0)
        if last and last < agreed_rounds(game.game_type, game.options)[-1]:
            game.short = True
            remark = _("The scores stop after round %(number)d, so the game is marked as ended early.")
            interview.warn(remark, game.where, number=last)

    def score_record(self, game: ReadGame, first: Any, last: Any) -> None:
        """Give the game the scores of its record, from the first and the last state."""
        game.rounds = [Round.of(game.game_type, number, scores) for number, scores in enumerate(last.scores, start=1)]
