"""Arithmetic on the numbers 0 to n - 1 in which as many of them as possible can be divided by."""

from functools import cache
from itertools import product

Table = list[list[int]]


@cache
def arithmetic(order: int) -> tuple[Table, Table]:
    """The addition and multiplication tables of the finite field of this order, or else of the integers modulo it."""
    prime = next((p for p in range(2, order + 1) if order % p == 0), 1)
    degree = next((d for d in range(1, order) if prime**d == order), 1)
    if degree == 1:
        numbers = range(order)
        return [[(a + b) % order for b in numbers] for a in numbers], [
            [a * b % order for b in numbers] for a in numbers
        ]

    polynomials = list(product(range(prime), repeat=degree))  # highest power first, so that the index is the value
    index = {polynomial: number for number, polynomial in enumerate(polynomials)}
    add = [[index[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in polynomials] for a in polynomials]
    powers = next(found for rule in polynomials if len(set(found := _powers_of_x(rule, prime))) == order - 1)
    log = {index[power]: exponent for exponent, power in enumerate(powers)}
    times = [
        [index[powers[(log[a] + log[b]) % (order - 1)]] if a and b else 0 for b in range(order)] for a in range(order)
    ]
    return add, times


def _powers_of_x(rule: tuple[int, ...], prime: int) -> list[tuple[int, ...]]:
    """1, x, x², ... where x to the field's degree equals `rule`. A good rule reaches everything but zero."""
    power = (0,) * (len(rule) - 1) + (1,)
    powers: list[tuple[int, ...]] = []
    while any(power) and len(powers) < prime ** len(rule) - 1:
        powers.append(power)
        power = tuple((low + power[0] * term) % prime for low, term in zip((*power[1:], 0), rule, strict=True))
    return powers
