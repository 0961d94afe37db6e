from accounts.models.family import Family
from accounts.models.owned import FamilyOwned
from accounts.models.player import Avatar, Colour, Player, Role
from accounts.models.user import User

__all__ = ["Avatar", "Colour", "Family", "FamilyOwned", "Player", "Role", "User"]
