"""One game, written down and saved in every combination of ways that families and their programs have."""

import csv
import io
from datetime import date, datetime
from itertools import accumulate
from random import Random

import pytest

from games.rules.kort_og_lang.contracts import CONTRACTS
from tests.sheets.files import EXPECTED, SAMPLES, interviewed, refusal, summaries, workbook

NAMES = ["Åse", "Bjørn", "Märta", "Dag", "Øystein", "Anne-Lise", "Per Erik", "Mormor", "Tor", "Vi", "May", "Zoë", "Jo"]
LANGUAGES = {
    "en": ("Round", "Player", "Total", "Notes", ("set", "sets"), ("run", "runs"), "Kort og lang"),
    "sv": ("Omgång", "Spelare", "Summa", "Anteckningar", ("kort", "korta"), ("lång", "långa"), "Kort och lång"),
    "nb": ("Runde", "Navn", "Totalt", "Merknad", ("kort", "korte"), ("lang", "lange"), "Kort og lang på hytta"),
}
DAYS = ["2025-04-18", "18.04.2025", "18.4.25", "18. april 2025", "April 18, 2025", "den 18 apr 2025", "18/04/2025"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    expected, data = EXPECTED[name], (SAMPLES / name).read_bytes()
    flags = expected["flags"]
    answers = {flag.removeprefix("--"): value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    if name == "wrong-total.csv":
        assert refusal(data, answers) == "Row 14, column D: Cai's total is “193”, but the rounds add up to 183."
    elif "games" in expected:
        assert summaries(data, answers) == expected["games"]
    else:
        assert summaries(data, answers | {"date-order": "mdy"})[0]["date"] == "2025-03-04"


def random_rounds(random, players):
    rounds = [[random.randint(2, contract.cards * 9) for _ in range(players)] for contract in CONTRACTS.values()]
    outs = [*range(players)] * 6
    random.shuffle(outs)
    for number, scores in enumerate(rounds):
        scores[outs[number] if number % 3 else number // 3 % players] = 0
    return rounds


def round_labels(random, words):
    contracts = [
        random.choice([" ", " + ", ", "]).join(
            f"{count} {names[count > 1]}" for count, names in zip(contract, words[4:6], strict=True) if count
        )
        for contract in CONTRACTS.values()
    ]
    numbered = [f"{number}. {contract}" for number, contract in enumerate(contracts, start=1)]
    return random.choice(
        [[*CONTRACTS], [f"{words[0]} {n}" for n in CONTRACTS], [f"{n}." for n in CONTRACTS], contracts, numbered]
    )


def laid_out(random, names, rounds):
    words = LANGUAGES[random.choice(list(LANGUAGES))]
    cased = random.choice([str, str.upper, str.lower])
    out, shown = random.choice([0, 0, "-", "–", ""]), rounds
    if random.random() < 0.3:
        shown = list(zip(*(accumulate(column) for column in zip(*rounds, strict=True)), strict=True))
        out = random.choice([None, "-"])
    body = [
        [cell if score or out is None else out for score, cell in zip(scores, cells, strict=True)]
        for scores, cells in zip(rounds, shown, strict=True)
    ]
    turned = random.random() < 0.4
    rows = [[random.choice(["", cased(words[turned])]), *names]]
    rows += [[label, *cells] for label, cells in zip(round_labels(random, words), body, strict=True)]
    if random.random() < 0.7:
        rows.append([cased(words[2]) + random.choice(["", ":"]), *map(sum, zip(*rounds, strict=True))])
    if turned:
        rows = [list(row) for row in zip(*rows, strict=True)]
    elif random.random() < 0.2:
        rows = [row[1:] for row in rows]
    if random.random() < 0.3:
        rows = [[*row, cased(words[3]) if not n else "regn, og 3 kaker" * (n == 2)] for n, row in enumerate(rows)]
    gap = [[]] * random.randint(0, 2)
    rows = [*random.choice([[], [[]]]), [words[6]], [random.choice(DAYS)], *gap, *rows, *gap]
    for _ in range(random.choice([0, 0, 1, 2])):
        column = random.randint(0, 3)
        rows = [[*row[:column], "", *row[column:]] for row in rows]
    return rows


def saved(random, rows):
    if random.random() < 0.1:
        return workbook({"Ark1": [[None if cell == "" else cell for cell in row] for row in rows]})
    separator, text, width = random.choice(",;\t"), io.StringIO(), max(map(len, rows))
    if random.random() < 0.15:
        text.write(f"sep={separator}\r\n")
    if random.random() < 0.5:
        rows = [[*row, *[""] * (width - len(row))] for row in rows]
    if random.random() < 0.2:
        rows = [[f" {cell}\xa0" for cell in row] for row in rows]
    quoting, ending = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), random.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(random.choice(ENCODINGS))


def some_sheet(seed):
    random = Random(seed)
    names = random.sample(NAMES, random.randint(2, 8))
    rounds = random_rounds(random, len(names))
    return names, rounds, saved(random, laid_out(random, names, rounds))


def test_every_way_of_writing_a_game_reads_the_same_or_gets_a_question():
    asked = 0
    for seed in range(150):
        names, rounds, data = some_sheet(seed)
        if interviewed(data, {})[1].unanswered:
            asked += 1
            continue
        (game,) = summaries(data, {})
        assert (game["game"], game["date"]) == ("kort-og-lang", "2025-04-18"), seed
        assert (game["players"], game["rounds"]) == (names, rounds), seed
    assert asked <= 3  # with two players, dashes and no total, running totals cannot be told from rising points


def test_a_workbook_has_a_game_on_each_sheet():
    rounds = [["Runde", "Åse", "Bo"], [1, 0, 12.0], [2, 30, None], ["Sum", 30, 12]]
    data = workbook(
        {
            "Kort og lang 18.04.2025": rounds,
            "Påske": [["Årets idrottsperson", datetime(2024, 3, 30, 19)], [], ["Åse", "Bo"], [5, 3]],  # noqa: DTZ001
            "Logg": [["Dato", "Spill", "Åse", "Bo"], [date(2023, 1, 2), "Kort og lang", 300, 410]],
            "Regler": [["Joker", 20], ["Ess", 15]],
            "Oversikt": [["Navn", "Sum"], ["Åse", 335], ["Bo", 425]],
            "Gammel": rounds,
            "Ark7": [["Runde", "Åse", "Bo"], [1], [2], ["Sum", 0, 0]],
            "Ark8": [],
        },
        hidden=["Gammel"],
    )
    assert [(game["game"], game["date"], game["totals"]) for game in summaries(data, {})] == [
        ("kort-og-lang", "2025-04-18", [30, 12]),
        ("athlete", "2024-03-30", [5, 3]),
        ("kort-og-lang", "2023-01-02", [300, 410]),
    ]


def test_a_sum_that_was_never_worked_out_is_no_obstacle():
    rows = [["Runde", "Åse", "Bo"], [1, 0, "=10+2"], [2, 30, 0], ["Sum", "=SUM(B2:B3)", "=SUM(C2:C3)"]]
    assert summaries(workbook({"Spill": rows}))[0]["totals"] == [30, 12]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_encoding_is_told_from_a_single_letter(encoding):
    for name in ["Åse", "Bjørn", "Märta", "Linnéa", "Sæbø", "Örjan", "Zoë", "Ø", "ÅSE", "D’Arcy", "Ada"]:
        for sheet in (f"{name};Bo\n410;388", f"Dato,Bo,{name}\r\n" + "18.04.2025,410,388\r\n" * 40):
            assert name in summaries(sheet.encode(encoding))[0]["players"]


def test_a_formula_that_was_never_worked_out_is_not_a_blank():
    data = workbook({"Spill": [["Runde", "Åse", "Bo"], [1, 0, 12], [2, "=B2+5", 0]]})
    assert "Sheet “Spill”, row 3, column B: Åse has the formula “=B2+5” without a result" in refusal(data)


def test_formulas_are_read_by_the_results_that_libreoffice_saved():
    games = summaries((SAMPLES / "libreoffice.xlsx").read_bytes(), {})
    assert [(game["date"], game["totals"]) for game in games] == [
        ("2025-04-18", [15, 81, 54]),
        ("2024-01-02", [5, 3]),
        ("2024-02-03", [300, 410]),
    ]
