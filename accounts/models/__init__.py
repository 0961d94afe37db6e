from accounts.models.device import Device, SharedDevice
from accounts.models.event import Change, Event
from accounts.models.family import Family
from accounts.models.links import Invitation, Key, Purpose
from accounts.models.player import Avatar, Colour, FamilyOwned, Player, Role
from accounts.models.tv import PairedTv, TvCode
from accounts.models.user import User

__all__ = [
    "Avatar",
    "Change",
    "Colour",
    "Device",
    "Event",
    "Family",
    "FamilyOwned",
    "Invitation",
    "Key",
    "PairedTv",
    "Player",
    "Purpose",
    "Role",
    "SharedDevice",
    "TvCode",
    "User",
]
