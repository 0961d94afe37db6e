from django.core.management import CommandError

from accounts.models import Family
from accounts.names import fold, tidy

NAME_LENGTH = 60


def family_called(name: str) -> Family | None:
    """The family that `--family` names, in any letter case."""
    if not 1 <= len(tidy(name)) <= NAME_LENGTH or not tidy(name).isprintable():
        raise CommandError(f"A family's name has 1 to {NAME_LENGTH} letters.")
    alike = [family for family in Family.objects.all() if fold(family.name) == fold(name)]
    found = [family for family in alike if family.name == name] or alike
    if len(found) > 1:
        raise CommandError(f"There is more than one family called {name!r}. Rename one of them first.")
    return found[0] if found else None


def no_such_family(name: str, hint: str = "") -> CommandError:
    return CommandError(f"There is no family called {name!r}. {hint}".strip())
