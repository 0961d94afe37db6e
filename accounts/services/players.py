from datetime import date

from accounts.models import Avatar, Colour, Family, Player, Role, User


def add_player(
    family: Family, name: str, *, role: str = Role.CHILD, user: User | None = None, birth_date: date | None = None
) -> Player:
    """A new player, with the family's next avatar and colour."""
    count = family.players.count()
    return Player.objects.create(
        family=family,
        name=name,
        role=role,
        user=user,
        birth_date=birth_date,
        avatar=Avatar.values[count % len(Avatar)],
        colour=Colour.values[count % len(Colour)],
    )
