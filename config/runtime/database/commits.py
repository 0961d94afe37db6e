"""Several writes in one commit, and so in one wait for the disk, each faring as it would have alone."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db import Error, transaction


class Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


def commit_together(works: Sequence[Callable[[], Any]]) -> list[Outcome]:
    """Each work makes its changes in an `atomic` block, which here is a savepoint: one that fails undoes only itself.

    An error of the database's, at a statement or at the commit, may have cost the whole transaction. Then nothing of
    it is kept, and every work is run again, in a transaction of its own.
    """
    if len(works) > 1:
        has_begun = False
        try:
            with transaction.atomic():
                has_begun = True
                return [_sharing(work) for work in works]
        except Exception as error:
            if not has_begun:  # each would wait for the lock as long again
                return [Outcome(error=error)] * len(works)
    return [_alone(work) for work in works]


def _sharing(work: Callable[[], Any]) -> Outcome:
    outcome = _alone(work)
    if isinstance(outcome.error, Error) or transaction.get_rollback():
        raise Error("The shared transaction cannot be trusted.")
    return outcome


def _alone(work: Callable[[], Any]) -> Outcome:
    try:
        return Outcome(work())
    except Exception as error:
        return Outcome(error=error)
