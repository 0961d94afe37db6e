"""Orders each table so that the first seat, which has an edge, is shared as evenly as the tables allow."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.tournaments.seating.shapes import Seating, first_seats


def share_seats(rounds: list[Seating], past: Sequence[Seating]) -> list[Seating]:
    """Among equals the player listed earlier goes first."""
    rounds = [[list(table) for table in seating] for seating in rounds]
    tables = [table for seating in rounds for table in seating]
    everybody = {player for table in tables for player in table}
    firsts = first_seats(past)
    leads: dict[int, list[list[int]]] = defaultdict(list)
    for table in tables:
        _give_first_seat(table, everybody, firsts, leads)

    sat = Counter((player, seat) for seating in past for table in seating for seat, player in enumerate(table))
    for table in tables:
        for seat in range(1, len(table)):
            player = min(table[seat:], key=lambda candidate: sat[candidate, seat])
            table.remove(player)
            table.insert(seat, player)
            sat[player, seat] += 1
    return rounds


def _give_first_seat(
    new: list[int], everybody: set[int], firsts: Counter[int], leads: dict[int, list[list[int]]]
) -> None:
    """A player can take this first seat by handing on another, and so on: find the chain that ends with the neediest.

    Adding each table this way keeps the whole assignment optimal (a semi-matching).
    """
    reached_at = dict.fromkeys(new, new)
    queue = list(new)
    fewest = min(firsts[player] for player in everybody)
    for player in queue:
        if firsts[player] == fewest:
            break
        for table in leads[player]:
            for mate in table:
                if mate not in reached_at:
                    reached_at[mate] = table
                    queue.append(mate)

    player = min(queue, key=firsts.__getitem__)
    firsts[player] += 1
    while True:
        table = reached_at[player]
        previous = table[0]
        table.remove(player)
        table.insert(0, player)
        leads[player].append(table)
        if table is new:
            return
        leads[previous] = [led for led in leads[previous] if led is not table]
        player = previous
