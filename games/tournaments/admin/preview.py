"""What a correction of a table's totals changes."""

from collections.abc import Mapping

from games.tournaments.queries import Progress
from games.tournaments.queries.advancing import draft_is_stale, upsets
from games.tournaments.queries.results import TableResult


class Preview:
    def __init__(self, before: Progress, after: Progress, table: TableResult, totals: Mapping[int, int]) -> None:
        self.totals = [
            (seat.entrant, seat.total, total)
            for seat in table.present
            if (total := totals.get(seat.entrant.pk)) not in (None, seat.total)
        ]
        lines = {line.entrant: line for line in before.standings}
        self.moves = [
            (after.entrants[line.entrant], was, line)
            for line in after.standings
            if (was := lines.get(line.entrant)) and (was.place, was.points) != (line.place, line.points)
        ]
        self.upsets = upsets(after)
        self.spoils_draft = draft_is_stale(after)
        self.new_winners = after.winners if before.tournament.finished_at and after.winners != before.winners else []

    @property
    def key(self) -> str:
        """Equal for previews of the same totals with the same warnings. Places shift with every table that ends."""
        totals = [(entrant.pk, total) for entrant, _was, total in self.totals]
        winners = [entrant.pk for entrant in self.new_winners]
        return str([totals, [upset.concerned for upset in self.upsets], self.spoils_draft, winners])
