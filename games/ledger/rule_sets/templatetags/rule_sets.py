from collections.abc import Sequence

from django import template

from accounts.models import Family
from games.ledger.house_rules import likely_minutes
from games.ledger.models import Game
from games.ledger.rule_sets.models import RuleSet
from games.ledger.rule_sets.queries import NamedRules, RuleSets

register = template.Library()


@register.simple_tag
def rule_set_choices(family: Family, kind: str) -> list[NamedRules]:
    """The family's usual rules first. A game without rule sets has no choices."""
    sets = RuleSets(family, kind)
    return sets.choices(sets.usual) if sets.scoring.rule_set_form else []


@register.simple_tag
def named_rulesets(family: Family, kind: str, rulesets: Sequence[str]) -> list[tuple[str, str]]:
    names = RuleSets(family, kind).names_of_rulesets(rulesets)
    return [(ruleset, names[ruleset]) for ruleset in rulesets]


@register.simple_tag
def ruleset_name(family: Family, kind: str, ruleset: str) -> str:
    return RuleSets(family, kind).names_of_rulesets([ruleset])[ruleset]


@register.simple_tag
def rules_name(game: Game, players: int) -> str:
    return RuleSets(game.family, game.kind).name_of(game.options, players)


@register.simple_tag
def rule_set_key(game: Game, players: int) -> str:
    return RuleSets(game.family, game.kind).nearest(game.options, players)[0].key


@register.inclusion_tag("rule_sets/row.html", takes_context=True)
def rule_set_row(context: template.Context, sets: RuleSets, named: NamedRules) -> dict[str, object]:
    players = (named.own or RuleSet()).players
    return {
        "actor": context["actor"],
        "kind": sets.kind,
        "named": named,
        "is_usual": sets.name_of(sets.usual) == named.name,
        "rounds": len(sets.scoring.rounds(sets.scoring.house_rules(players, named.options))),
        "players": players,
        "minutes": likely_minutes(sets.kind, named.options, players),
    }
