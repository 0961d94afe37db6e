"""Which of a family's happenings its TV shows. Plain values in, so that an evening can be tried without a database."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

# Once most of its people are at something else, a happening is over after so many seconds of quiet.
LEFT_FOR_SOMETHING_NEW = 20
LEFT_FOR_SOMETHING_OLDER = 180


class Claim(IntEnum):
    """How strongly a happening calls for the TV."""

    NONE = 0  # it is not shown, and only tells where its people have gone
    RESTING = 1  # a result, or a game in a long pause
    SOLO = 2
    LOBBY = 3
    GAME = 4
    TOURNAMENT = 5
    CEREMONY = 6


@dataclass(frozen=True)
class Happening:
    key: str  # a table keeps it from its lobby to its result
    url: str
    claim: Claim
    hold: Claim  # once it is on, only a stronger claim than this takes the TV from it
    people: frozenset[int] = frozenset()
    age: float = 0  # seconds since it began
    quiet: float = 0  # seconds since anything happened in it

    def is_left_for(self, other: "Happening") -> bool:
        most_have_gone = 2 * len(self.people & other.people) > len(self.people) and other.quiet < self.quiet
        patience = LEFT_FOR_SOMETHING_NEW if other.age < self.quiet else LEFT_FOR_SOMETHING_OLDER
        return most_have_gone and self.quiet >= patience


def choose(happenings: Sequence[Happening], showing: str) -> Happening | None:
    """Stay with what is on, or with its people if they move on. Equals never take turns."""
    alive = [each for each in happenings if each.claim and not any(map(each.is_left_for, happenings))]
    on = next((each for each in happenings if each.key == showing), None)
    followed = on if on in alive else _strongest([each for each in alive if on and on.is_left_for(each)])
    strongest = _strongest(alive)
    return followed if followed and strongest and strongest.claim <= followed.hold else strongest


def _strongest(happenings: Sequence[Happening]) -> Happening | None:
    return max(happenings, key=lambda each: (each.claim, -each.quiet), default=None)
