"""A sheet as the score pad shows it: with the rounds still to play, and who deals them."""

from dataclasses import dataclass
from functools import cached_property

from games.ledger.kinds import Kind
from games.ledger.models import Participant
from games.ledger.score_sheet import Row, ScoreSheet
from games.rules.kort_og_lang.contracts import CONTRACTS


@dataclass(frozen=True)
class Deal:
    row: Row
    dealer: Participant
    cards: int


@dataclass
class Pad:
    sheet: ScoreSheet

    @property
    def for_medals(self) -> bool:
        return self.sheet.game.kind == Kind.ATHLETE

    @cached_property
    def deals(self) -> list[Deal]:
        """Every round of kort og lang. The deal passes to the next seat whose player is there."""
        deals, last_dealer = [], -1
        for number, contract in enumerate(self.sheet.game.options.get("rounds", []), 1):
            row = self.sheet.row(number)
            there = [cell.participant for cell in row.cells if not cell.sits_out] or self.sheet.participants
            dealer = next((seat for seat in there if seat.seat > last_dealer), there[0])
            deals.append(Deal(row, dealer, CONTRACTS[contract].cards))
            last_dealer = dealer.seat
        return deals

    @cached_property
    def deals_left(self) -> list[Deal]:
        return [deal for deal in self.deals if not deal.row.finished]

    @property
    def last_contract(self) -> int | None:
        return self.deals[-1].row.contract

    @property
    def medal_winners(self) -> list[int]:
        """The seat that won each medal so far."""
        return [cell.participant.seat for row in self.sheet.rows for cell in row.cells if cell.mark.went_out]

    @property
    def medals_by_number(self) -> list[str]:
        """The same for the pad's script, with a blank for a medal that a correction has taken away."""
        rows = map(self.sheet.row, range(1, self.sheet.last_number + 1))
        return [next((str(cell.participant.seat) for cell in row.cells if cell.mark.went_out), "") for row in rows]

    @property
    def medals_needed(self) -> range:
        return range(1, self.sheet.game.options["medals"] + 1)
