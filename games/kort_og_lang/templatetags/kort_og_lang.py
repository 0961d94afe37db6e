from django import template
from django.utils.safestring import SafeString, mark_safe

from config.ui.templatetags.ui import card
from games.kort_og_lang.house_rules import rules_of
from games.kort_og_lang.table.wishes import wish_choices
from games.kort_og_lang.wording import card_values, contract_name, faces_worn, sample_melds
from games.rules.cards import Card
from games.rules.kort_og_lang.cards import JOKERS
from games.rules.kort_og_lang.melds import Meld

register = template.Library()
register.filter(card_values)
register.filter(contract_name)
register.filter(rules_of)
register.filter(sample_melds)
register.simple_tag(wish_choices)


@register.simple_tag
def meld(laid: Meld, wilds: frozenset[Card] = JOKERS) -> SafeString:
    """A set or a run, where each wild card of a run says which card it stands for."""
    return mark_safe("".join(map(card, laid.cards, faces_worn(laid, wilds))))
