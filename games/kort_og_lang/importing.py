"""Kort og lang on a score sheet. One empty cell in a round is the player who went out; any more need an answer."""

import re
from itertools import takewhile
from typing import Any

from django.utils.translation import gettext as _

from games.kort_og_lang.house_rules import rules_of
from games.ledger.sheets.reading.cells import Cell, Empty, Label, number
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.importing import Importing
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame, Round, Seat
from games.ledger.sheets.reading.round_reader import STEPS_BY_CHANCE, RoundReader, Rounds, Row, differences
from games.ledger.sheets.reading.text import bare_words
from games.ledger.sheets.reading.words import Heading
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.kort_og_lang.options import Options

# Blanks are taken for a streak of going out unless the odds against it are longer than this.
LONGEST_ODDS = 200
STEPS_FOR_CERTAIN = 20

_NUMBERS = {
    word: number
    for number, words in enumerate(["a one en ett et ei", "two to tva", "three tre", "four fire fyra"], start=1)
    for word in words.split()
}
_SET = "kort[ae]?|sets?|shorts?|tress(?:er)?|triss(?:er|ar)?|k|s"
_RUN = "lang[ae]?|runs?|longs?|serier?|steg(?:e|ar)|straights?|l|r"
_COUNT = "|".join([r"\d", *_NUMBERS])
_MELDS = re.compile(rf"(?:({_COUNT}) ?(?:x )?)?(?:({_SET})|{_RUN})(?![a-z]) ?(?:(?:og|och|and|o) )?")
_LENGTH = re.compile(r" (?:of|på) \d+", re.IGNORECASE)
_BY_MELDS = {tuple(contract): number for number, contract in CONTRACTS.items()}


class ContractReader(RoundReader):
    def read(self, rows: list[Row]) -> tuple[list[Seat], list[Round]]:
        if (chosen := self.interview.rule_set) and chosen.kind == self.game.id and "contracts" in chosen.options:
            self._label_by(rules_of(chosen.options), rows)
        else:
            self._suggest_rule_set(rows)
        return super().read(rows)

    def _label_by(self, rules: Options, rows: list[Row]) -> None:
        """A contract has another number in a rule set than in the standard game, and may come more than once."""
        previous, contracts = 0, _melds_by_round(rules)
        for row in rows:
            if not row.is_total and (melds := _melds_named(_LENGTH.sub("", row.text))):
                numbers = [number for number, asked in enumerate(contracts, 1) if asked == melds]
                if not numbers:
                    problem = _("The rule set has no round with “%(text)s”.") % {"text": excerpt(row.text)}
                    raise Unreadable(problem, self.table.place(row.line))
                row.label = Label(next((number for number in numbers if number > previous), numbers[0]))
            previous = row.label.number if row.label else previous

    def _suggest_rule_set(self, rows: list[Row]) -> None:
        """The contracts of a relative could pass for a choice of the standard ones."""
        named = [row for row in rows if row.label and row.label.kind]
        if not named or len(named) == len(CONTRACTS):
            return
        written = [_melds_named(row.text) for row in named]
        for each in self.interview.family.rule_sets:
            if each.kind == self.game.id and _melds_by_round(rules_of(each.options)) == written:
                remark = _("These are the rounds of “%(name)s”. Choose that rule set if the game was played by it.")
                self.interview.warn_once(remark, self.where, name=each.name)

    def no_such_round(self, label: int) -> str:
        if self.interview.rules_for(self.game.id):
            return _("The rule set has no round %(number)d.") % {"number": label}
        return _("Kort og lang has no more than twelve rounds.")

    def is_total(self, last: Row, above: list[Row]) -> bool:
        return len(above) == len(self.agreed) or (super().is_total(last, above) and all(map(number, last.cells)))

    def stayed_away(self, seat: int, rows: list[Row], rounds: Rounds) -> bool:
        # In a very short game, one player can go out of every round.
        return len(rounds) not in (1, 2, 3) or any([*map(number, cells)].count(0) > 1 for cells in rounds)

    def seem_running_totals(self, rounds: Rounds, steps: list[bool]) -> bool | None:
        as_points, as_totals = _someone_out_of_each(rounds), _someone_out_of_each(list(differences(rounds)))
        certain = len(steps) >= STEPS_FOR_CERTAIN
        if all(steps) and ((as_totals and not as_points) or certain):
            return True
        if as_points and (len(steps) <= STEPS_BY_CHANCE or not (all(steps) or certain)):
            return False
        return True if certain and not as_points else None

    def seats_and_rounds(self, seats: list[Seat], played: list[Row]) -> tuple[list[Seat], list[Round]]:
        contracts, written = self.round_numbers(played), [row.cells for row in played]
        if all(row.cells == row.points and row.points.count(0) == 1 for row in played):  # nothing to explain
            return seats, [
                Round(row.points, at, row.points.index(0)) for row, at in zip(played, contracts, strict=True)
            ]
        rounds: list[list[Cell | None]] = [list(cells) for cells in written]
        for seat, name in enumerate(self.players.values()):
            for late in (False, True):
                run = _unexplained(written, seat, from_start=late)
                if run and len(run) < len(written):
                    key = f"{'late' if late else 'left'}:{self.where.key}:{seat + 1}"
                    absent = self._ask_if_absent(key, name, contracts[run[-1]], late)
                    for position in run:
                        rounds[position][seat] = None if absent else 0
        return seats, list(map(self._round, played, rounds, contracts))

    def _ask_if_absent(self, key: str, name: str, contract: int, late: bool) -> bool:
        if late:
            question = _("%(name)s has no scores until after round %(number)d. Why?")
            absent = _("%(name)s joined late")
        else:
            question = _("%(name)s has no scores from round %(number)d on. Why?")
            absent = _("%(name)s left the game")
        values = {"name": name, "number": contract}
        choices = {"absent": absent % values, "zero": _("%(name)s got 0 points in those rounds") % values}
        return self.interview.ask(key, question % values, choices, self.where) == "absent"

    def _round(self, row: Row, cells: list[Cell | None], contract: int) -> Round:
        names, place = list(self.players.values()), self.table.place(row.line)
        pointless = [seat for seat, cell in enumerate(cells) if cell is not None and not number(cell)]
        empty = [seat for seat in pointless if isinstance(cells[seat], Empty)]
        if empty and len(pointless) > 1:
            question = _("In round %(number)d, %(names)s have no points. Who went out?")
            question %= {"number": contract, "names": ", ".join(names[seat] for seat in pointless)}
            written = [seat for seat in pointless if seat not in empty]
            went_out = _("%(name)s went out, and an empty cell beside it is a missed round")
            choices = {str(seat + 1): went_out % {"name": names[seat]} for seat in written or empty}
            choices["zero"] = _("They all got 0 points")
            answer = self.interview.ask(f"out:{place.key}", question, choices, place)
            if answer != "zero":
                pointless = [int(answer) - 1]
                cells = [None if seat in empty and seat not in pointless else cell for seat, cell in enumerate(cells)]
        elif not pointless:
            self.interview.warn(_("Nobody went out in round %(number)d."), place, number=contract)
        elif len(pointless) > 1:
            self.interview.warn(_("More than one player has 0 points in round %(number)d."), place, number=contract)
        scores = tuple(None if cell is None else number(cell) for cell in cells)
        return Round(scores, contract, pointless[0] if len(pointless) == 1 else None)


def _melds_named(text: str) -> tuple[int, int] | None:
    """How many sets and runs a label asks for."""
    words = bare_words(re.sub(r"\(.*?\)", "", text))
    if re.fullmatch("[kl]{1,4}", words):
        return words.count("k"), words.count("l")
    sets = runs = position = 0
    while found := _MELDS.match(words, position):
        count = _NUMBERS.get(found[1]) or int(found[1] or 1)
        sets, runs, position = sets + count * bool(found[2]), runs + count * (not found[2]), found.end()
    return (sets, runs) if words and position == len(words) else None


def _melds_by_round(rules: Options) -> list[tuple[int, int]]:
    return [(terms.sets, terms.runs) for terms in rules.contracts]


def _someone_out_of_each(rounds: Rounds) -> bool:
    return all(0 in map(number, cells) for cells in rounds)


def _unexplained(rows: Rounds, seat: int, *, from_start: bool) -> list[int]:
    """The empty cells at one end of a column, unless going out explains them."""
    positions = range(len(rows))[:: 1 if from_start else -1]
    run = list(takewhile(lambda position: isinstance(rows[position][seat], Empty), positions))
    if not run:
        return []

    def another_is_out(position: int) -> bool:
        return any(not number(cell) for other, cell in enumerate(rows[position]) if other != seat)

    shared = list(takewhile(another_is_out, run))
    if len(shared) > 1:
        return shared
    others = [cell for position, cells in enumerate(rows) if position not in run for cell in cells]
    out_is_written = Empty.BLANK not in others and any(not number(cell) for cell in others)
    blank = all(rows[position][seat] is Empty.BLANK for position in run)
    unlikely = len(run) > 1 if out_is_written else len(rows[0]) ** len(run) > LONGEST_ODDS
    return run if blank and unlikely else []


class KortOgLangImporting(Importing):
    other_names = (r"\bkort[ae]? ?(?:og|och|o|and)? ?lang[ae]?\b", r"\bshort and long\b", r"^k ?(?:o|and)? ?l$")
    headings = {
        Heading.ROUND: "contract, kontrakt, oppgave, uppgift, uppdrag, oppdrag, krav, melding",
        Heading.OTHER: "knocks, kakk",
    }
    full_sheet = len(CONTRACTS)
    has_low_totals = False
    round_reader = ContractReader

    def round_named(self, text: str) -> int | None:
        """By its contract: `2 korte`, `1 set + 1 run` or `KKL`."""
        melds = _melds_named(text)
        return _BY_MELDS.get(melds) if melds else None

    def read_score(self, text: str, name: str, place: Place, interview: Interview) -> Cell:
        score = super().read_score(text, name, place, interview)
        if number(score) < 0 and "negative" not in interview.questions:
            question = _("%(name)s has %(score)d points, and the rules give no score below zero. Is it right?")
            choices = {"keep": _("Yes, keep scores below zero")}
            interview.ask("negative", question % {"name": name, "score": score}, choices, place)
        return score

    def check_logged_zeros(self, game: ReadGame, games_with_zero: int, interview: Interview) -> None:
        """Nobody goes out twelve times, so a total of 0 more likely means that the player stayed away."""
        zeros = [seat for seat in game.seats if seat.total == 0]
        if not zeros:
            return
        if games_with_zero == 1 or len(game.seats) - len(zeros) < 2:
            interview.warn(_("%(name)s has a total of 0, and wins by it."), game.where, name=zeros[0].name)
            return
        question = _("%(name)s has a total of 0. What does 0 mean in this file?") % {"name": zeros[0].name}
        choices = {"away": _("Did not play"), "score": _("A game without a single point")}
        if interview.ask("zero", question, choices, game.where) == "away":
            game.seats = [seat for seat in game.seats if seat.total != 0]

    def infer_house_rules(self, game: ReadGame, interview: Interview) -> None:
        game.options = interview.rules_for(game.kind)
        if not game.rounds:
            return
        played = sorted(played.contract for played in game.rounds if played.contract)
        if played == list(range(1, len(played) + 1)):
            super().infer_house_rules(game, interview)
        else:
            game.options["rounds"] = played
            remark = _("Only rounds %(rounds)s have scores. That is kept as a house rule.")
            interview.warn(remark, game.where, rounds=", ".join(map(str, played)))

    def score_record(self, game: ReadGame, first: Any, last: Any) -> None:
        """The scores are those of the last rounds finished; a record that starts in mid-game may lack earlier ones."""
        scores, agreed = last.scores, last.options.rounds
        finished = [contract for contract in agreed if contract < last.round + (last.phase in ("deal", "over"))]
        contracts = [None] * (len(scores) - len(finished)) + finished[-len(scores) :]
        game.short = game.short or len(scores) < len(agreed)
        game.rounds = [Round.of(game.game_type, contract, row) for contract, row in zip(contracts, scores, strict=True)]
