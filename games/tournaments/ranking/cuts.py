"""Who goes on, when there is room for only some."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Cut:
    through: tuple[int, ...]
    tied: tuple[int, ...] = ()
    """Those who are level across the line. Somebody has to choose among them."""
    open_places: int = 0


def cut(ranks: Mapping[int, tuple[int, ...]], places: int, preferred: Collection[int] = ()) -> Cut:
    """The `places` entrants of lowest rank. Of equals, the `preferred` come first."""
    keys = {entrant: (rank, entrant not in preferred) for entrant, rank in ranks.items()}
    order = sorted(keys, key=keys.__getitem__)
    if len(order) <= places or keys[order[places - 1]] != keys[order[places]]:
        return Cut(tuple(order[:places]))
    line = ranks[order[places]]
    through = tuple(entrant for entrant in order if ranks[entrant] < line)
    return Cut(through, tuple(entrant for entrant in order if ranks[entrant] == line), places - len(through))
