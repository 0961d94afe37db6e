"""How whoever holds a seat is shown, the same on sheets and at tables."""

from dataclasses import dataclass

from accounts.models import Colour, Player

COMPUTER_NAMES = ("Robo", "Pixel", "Turbo", "Radar", "Dynamo", "Laser", "Nano", "Sputnik")


@dataclass(frozen=True)
class Face:
    name: str
    avatar: str
    colour: str

    def __str__(self) -> str:
        return self.name


def face_of(seat: int, player: Player | None) -> Face:
    """A player's own face, or else that of a computer player, whose name and colour follow from the seat."""
    if player:
        return Face(player.name, player.avatar, player.colour)
    colour = Colour.values[-1 - seat % len(Colour)]  # from the far end, since a family takes them from the near one
    return Face(COMPUTER_NAMES[seat % len(COMPUTER_NAMES)], "robot", colour)
