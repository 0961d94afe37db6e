from django import template
from django.utils.safestring import SafeString, mark_safe

from config.ui.card_names import JOKER
from config.ui.templatetags.ui import card
from games.kort_og_lang.house_rules import contract_name
from games.rules.kort_og_lang.melds import Meld

register = template.Library()
register.filter(contract_name)


@register.simple_tag
def meld(laid: Meld) -> SafeString:
    """A set or a run, where each joker of a run says which card it stands for."""
    meant = laid.stands_for() if laid.kind == "run" else laid.cards
    faces = zip(laid.cards, meant, strict=True)
    return mark_safe("".join(card(code, face if code == JOKER and laid.kind == "run" else "") for code, face in faces))
