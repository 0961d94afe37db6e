from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Family
from accounts.names import fold
from accounts.services.families import save_house_rules
from config.runtime.refusal import Refused
from games.ledger.rule_sets.models import RuleSet
from games.ledger.rule_sets.queries import RuleSets

MOST_SETS = 30  # of one game in a family
MOST_EARLIER = 200  # versions that are remembered


class ChangedMeanwhile(Exception):
    """The stored set is no longer the one that the editing began from."""

    def __init__(self, version: str) -> None:
        self.version = version


@transaction.atomic
def save(rule_set: RuleSet, seen: str) -> None:
    """Replaces only the version that was `seen`. If the family's new games began with that, they follow the set."""
    sets = _locked(rule_set)
    others = [each for each in sets.offered if each.own != rule_set]
    if fold(rule_set.name) in {fold(each.name) for each in others}:
        raise Refused(_("Another rule set has that name."))
    if rule_set.pk is None and len(sets.own) >= MOST_SETS:
        raise Refused(_("A family can have %(count)d rule sets. Remove one first.") % {"count": MOST_SETS})
    before = sets.chosen(str(rule_set.pk)).own if rule_set.pk else None
    if before and before.version not in (seen, rule_set.version):
        raise ChangedMeanwhile(before.version)
    if before and not sets.are_same(before.options, rule_set.options):
        if _is_usual(sets, before):
            save_house_rules(rule_set.family, rule_set.kind, rule_set.options)
        before.pk = None  # saved as a copy
        _end(before)
    rule_set.save()


@transaction.atomic
def remove(rule_set: RuleSet) -> None:
    sets = _locked(rule_set)
    others = (each for each in sets.offered if each.own != rule_set)
    if _is_usual(sets, rule_set) and not any(sets.are_same(each.options, rule_set.options) for each in others):
        save_house_rules(rule_set.family, rule_set.kind, {})
    _end(rule_set)


def _is_usual(sets: RuleSets, rule_set: RuleSet) -> bool:
    """Of several sets with the usual rules, it is the first."""
    first = next((each for each in sets.offered if sets.are_same(each.options, sets.usual)), None)
    return first is not None and first.own == rule_set


def _locked(rule_set: RuleSet) -> RuleSets:
    return RuleSets(Family.objects.select_for_update().get(pk=rule_set.family_id), rule_set.kind)


def _end(rule_set: RuleSet) -> None:
    rule_set.ended_on = timezone.localdate(timezone=rule_set.family.zone)
    rule_set.save()
    earlier = RuleSet.objects.filter(family=rule_set.family_id, ended_on__isnull=False).order_by("-ended_on", "-pk")
    RuleSet.objects.filter(pk__in=list(earlier.values_list("pk", flat=True)[MOST_EARLIER:])).delete()
