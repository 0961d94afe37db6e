"""A sheet as the score pad shows it: with the rounds still to play, and who deals them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from games.ledger.models import Participant
from games.ledger.score_sheet import Row, ScoreSheet


@dataclass(frozen=True)
class Deal:
    row: Row
    dealer: Participant
    cards: int | None
    remark: str = ""


@dataclass
class Pad:
    sheet: ScoreSheet

    template = "ledger/pad/live.html"
    tv_template = "ledger/pad/tv_live.html"
    keypad_template = "ledger/pad/keypad.html"
    script = "ledger/pad.js"
    stylesheets: ClassVar[tuple[str, ...]] = ("ledger/pad.css",)
    time_is_up = _("Time is up. The game ends when this round is entered.")

    @cached_property
    def deals(self) -> list[Deal]:
        """The deal passes to the next seat whose player is there."""
        scoring, options, deals, last_dealer = self.sheet.game.scoring, self.sheet.game.options, [], -1
        for number in scoring.open_rounds(self.sheet):
            row = self.sheet.row(number)
            there = [cell.participant for cell in row.cells if not cell.sits_out] or self.sheet.participants
            dealer = next((seat for seat in there if seat.seat > last_dealer), there[0])
            cards, remark = scoring.cards_dealt(options, row.label), scoring.round_remark(options, row.label)
            deals.append(Deal(row, dealer, cards, remark))
            last_dealer = dealer.seat
        return deals

    @property
    def rows(self) -> list[Row]:
        return [deal.row for deal in self.deals]

    @cached_property
    def deals_left(self) -> list[Deal]:
        return [deal for deal in self.deals if not deal.row.finished]

    @property
    def rounds(self) -> Sequence[int]:
        return self.sheet.game.scoring.rounds(self.sheet.game.options)
