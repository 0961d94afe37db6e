"""The pad of a game with totals, whose lines may be filled in any order, as in Yatzy."""

from dataclasses import dataclass

from games.ledger import scoring
from games.ledger.pad import Pad


@dataclass
class TotalsPad(Pad):
    tv_template = "own/totals_tv.html"

    def __post_init__(self) -> None:
        if self.sheet.game.is_open_pad and self.has_named_lines and not self.sheet.overruled:
            self._count_every_score()

    @property
    def has_named_lines(self) -> bool:
        return any(row.name for row in self.sheet.rows)

    @property
    def out_of_order(self) -> bool:
        """Whether a line has been begun before an earlier one was finished, so that no round is the one in hand."""
        return bool(self.deals_left) and self.sheet.last_number > self.deals_left[0].row.number

    def _count_every_score(self) -> None:
        """For show only: the ledger counts finished rounds, and a line may stay unfinished until the last turn."""
        sheet = self.sheet
        rounds = [[None if cell.mark.absent else cell.mark.value or 0 for cell in row.cells] for row in sheet.rows]
        so_far = scoring.results(
            rounds, sheet.bare_totals, sheet.bare_places, lowest_wins=sheet.game.scoring.lowest_wins
        )
        for participant, total, place in zip(sheet.participants, *so_far, strict=True):
            participant.total, participant.place = total, place
