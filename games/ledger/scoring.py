"""What a game's entries add up to. Plain arithmetic, the same for every way a game reaches the ledger."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate, compress
from operator import neg, sub
from typing import NamedTuple

from games import catalog
from games.rules.reading import Json

Row = Sequence[int | None]  # a number for each seat; in a round, None is an absence


class Results(NamedTuple):
    totals: list[int | None]
    places: list[int | None]


class Highlights(NamedTuple):
    """What a game brings to the record book."""

    best_total: int | None
    worst_round: int | None
    comeback: int | None
    margin: int | None


def rank(values: Row, *, lowest_wins: bool) -> list[int | None]:
    """Equal values share a place (1, 1, 3), and None gets no place."""
    order = sorted((value for value in values if value is not None), reverse=not lowest_wins)
    return [None if value is None else order.index(value) + 1 for value in values]


def results(rounds: Sequence[Row], bare_totals: Row, bare_places: Row, *, lowest_wins: bool) -> Results:
    """Whoever missed a round is unplaced. A bare total overrules the rounds, and bare places overrule both."""
    totals, contending = list(bare_totals), list(bare_totals)
    for seat, column in enumerate(zip(*rounds, strict=True)):
        played = [score for score in column if score is not None]
        if played and totals[seat] is None:
            totals[seat] = sum(played)
            contending[seat] = totals[seat] if len(played) == len(rounds) else None
    if any(place is not None for place in bare_places):
        return Results(totals, rank(bare_places, lowest_wins=True))
    return Results(totals, rank(contending, lowest_wins=lowest_wins))


def comebacks(rounds: Sequence[Row], places: Row, *, lowest_wins: bool) -> dict[int, int]:
    """For each winner's seat, the furthest that it lay behind the leader after any round."""
    running = {
        seat: list(accumulate(column if lowest_wins else map(neg, column)))
        for seat, column in enumerate(zip(*rounds, strict=True))
        if None not in column
    }
    leader = list(map(min, zip(*running.values(), strict=True)))
    return {seat: max(map(sub, totals, leader)) for seat, totals in running.items() if places[seat] == 1}


def highlights(rounds: Sequence[Row], outcome: Results, people: Sequence[bool], *, lowest_wins: bool) -> Highlights:
    """Only `people`, the seats with a known player, set records."""
    placed = [
        (place, total, person)
        for place, total, person in zip(outcome.places, outcome.totals, people, strict=True)
        if place and total is not None
    ]
    own_totals = [total for _, total, person in placed if person]
    own_scores = [score for row in rounds for score in compress(row, people) if score]
    behind = [gap for seat, gap in comebacks(rounds, outcome.places, lowest_wins=lowest_wins).items() if people[seat]]
    podium = sorted(placed)[:2]
    person_won = len(podium) == 2 and podium[0][0] == 1 < podium[1][0] and podium[0][2]
    lead = (podium[1][1] - podium[0][1]) * (1 if lowest_wins else -1) if person_won else 0
    return Highlights(
        best_total=(min if lowest_wins else max)(own_totals, default=None),
        worst_round=max(own_scores, default=None) if lowest_wins else None,
        comeback=max(behind, default=0) or None,
        margin=lead if lead > 0 else None,
    )


def starters(rounds: Sequence[Row], seats: int) -> int:
    """How many began the game. The standard rules are those for that many, whoever joins later."""
    return sum(score is not None for score in rounds[0]) if rounds else seats


def ruleset(kind: str, players: int, options: Json) -> str:
    """The house rules that differ from the standard ones, as a key such as `rounds=1,4,7 wrap=False`."""
    departures = catalog.scoring(kind).departures(players, options)
    return " ".join(f"{name}={_in_a_key(value)}" for name, value in sorted(departures.items()))


def _in_a_key(value: object) -> str:
    """A rule with parts of its own, such as a family's contracts, is known by its digest."""
    if isinstance(value, list) and all(isinstance(each, int) for each in value):
        return ",".join(map(str, value))
    if isinstance(value, list | dict):
        return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
    return str(value)
