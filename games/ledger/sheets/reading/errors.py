from django.utils.text import Truncator
from django.utils.translation import gettext as _

from config.runtime.refusal import Refused


class Unreadable(Refused):
    """The file cannot be imported. The message says where and why, in the user's language."""

    def __init__(self, problem: str, place: object = "") -> None:
        super().__init__(located(problem, place))
        self.place = place


def located(message: str, place: object) -> str:
    return f"{place}: {message}" if place else message


def excerpt(value: object) -> str:
    """A piece of the file, made short and printable for a message."""
    return Truncator("".join(char if char.isprintable() else " " for char in str(value)[:200])).chars(60)


def too_many(what: str, limit: int) -> Unreadable:
    return Unreadable(
        _("The file has more than %(limit)d %(what)s. Split it and import the parts one by one.")
        % {"limit": limit, "what": what}
    )


def wrong_total(name: str, text: str, expected: int, place: object) -> Unreadable:
    problem = _("%(name)s's total is “%(text)s”, but the rounds add up to %(sum)d.")
    return Unreadable(problem % {"name": name, "text": excerpt(text), "sum": expected}, place)
