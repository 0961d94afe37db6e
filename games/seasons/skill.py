"""Weng and Lin's Bayesian Bradley-Terry model with full pairing, which treats tied players alike. Plain Python.

The tests hold it to openskill's `BradleyTerryFull`, which is too slow for a long history.
"""

from collections.abc import Sequence
from math import exp, sqrt

Skill = tuple[float, float]  # its mean and its variance
Skills = dict[int, Skill]  # by player
Placed = tuple[int | None, int]  # player, place

NEWCOMER = 25.0, (25 / 3) ** 2
LUCK = 2 * (25 / 6) ** 2  # the variance that chance adds to a duel
DRIFT = (25 / 300) ** 2  # added before each game, so that a rating never sets hard
LEAST_KEPT = 0.0001  # of a variance, after one game


def shown(skill: Skill) -> int:
    """What the player is almost surely worth. A newcomer has 1000."""
    mean, variance = skill
    return round(1000 + 20 * (mean - 3 * sqrt(variance)))


def rate(skills: Skills, seats: Sequence[Placed]) -> None:
    """Update `skills` with one game, taken as a duel between each pair. A seat without a player is a newcomer."""
    field: list[tuple[int, int, float, float]] = []
    surprise, evidence = [0.0] * len(seats), [0.0] * len(seats)
    for seat, (player, place) in enumerate(seats):
        mean, variance = skills.get(player or 0, NEWCOMER)
        variance += DRIFT
        for rival, their_place, their_mean, their_variance in field:
            spread = sqrt(variance + their_variance + LUCK)
            expected = 1 / (1 + exp((their_mean - mean) / spread))
            result = 1.0 if place < their_place else 0.0 if place > their_place else 0.5
            gain = (result - expected) / spread
            surprise[seat] += gain
            surprise[rival] -= gain
            learned = expected * (1 - expected) / (spread * spread * spread)
            evidence[seat] += learned
            evidence[rival] += learned
        field.append((seat, place, mean, variance))
    for seat, _place, mean, variance in field:
        if player := seats[seat][0]:
            kept = 1 - variance * sqrt(variance) * evidence[seat]
            skills[player] = mean + variance * surprise[seat], variance * max(kept, LEAST_KEPT)
