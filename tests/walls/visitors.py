"""Who comes to the walls, and the kinds of rule that let them through."""

from dataclasses import dataclass, field, replace
from enum import Enum


class Visitor(Enum):
    STRANGER = "a stranger"
    GUEST = "a guest of the table, game or tournament in the address"
    PASSER_BY = "a guest of another table of the family"
    CHILD = "a child"
    TABLET = "the face of an adult, organiser and admin, tapped on a shared device"
    TV = "a paired TV"
    NEIGHBOURS_TV = "a TV that is paired with another family"
    ADULT = "an adult"
    ORGANISER = "an organiser"
    NEIGHBOUR = "an organiser of another family"
    ADMIN = "the site's admin, who is of another family"


@dataclass(frozen=True)
class Rule:
    lets_in: frozenset
    # Shut out as well when the address names something of the family's.
    outsiders: frozenset = frozenset({Visitor.PASSER_BY, Visitor.NEIGHBOUR, Visitor.NEIGHBOURS_TV, Visitor.ADMIN})
    objects: dict = field(default_factory=dict)
    posted: tuple = ()

    def posting(self, *names):
        """Send these things of the world's with a POST, for a view that answers 404 without them."""
        return replace(self, posted=names)

    def using(self, **objects):
        """Fill these URL arguments with other things of the world's than their usual ones."""
        return replace(self, objects=objects)

    def but_not(self, *visitors):
        return replace(self, lets_in=self.lets_in - set(visitors))

    def and_a_tv(self):
        """A page or a socket that only shows."""
        return replace(self, lets_in=self.lets_in | {Visitor.TV, Visitor.NEIGHBOURS_TV})

    def for_the_whole_family(self):
        """The address names the family itself, which all of its guests know."""
        return replace(self, outsiders=self.outsiders - {Visitor.PASSER_BY})

    def and_the_admin(self):
        """The site's admin reaches every family's things here."""
        return replace(self, outsiders=self.outsiders - {Visitor.ADMIN})


def only(*visitors):
    return Rule(frozenset(visitors))


ANYONE = only(*Visitor)
LINK_HOLDER = replace(ANYONE, outsiders=frozenset())  # the address holds a secret, and the page may name the family
SIGNED_IN = GUEST = ANYONE.but_not(Visitor.STRANGER, Visitor.TV, Visitor.NEIGHBOURS_TV)
OWNER = SIGNED_IN.but_not(Visitor.TABLET)
MEMBER = GUEST.but_not(Visitor.GUEST, Visitor.PASSER_BY)
ADULT = MEMBER.but_not(Visitor.CHILD, Visitor.TABLET)
ORGANISER = ADULT.but_not(Visitor.ADULT).and_the_admin()
ADMIN = only(Visitor.ADMIN).and_the_admin()
NOBODY = only()
TV = NOBODY.and_a_tv()
