"""`{% csrf_token %}` writes all that a form must say of itself, so that none can forget, not even the admin's."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from config.runtime.once import KEY_FIELD

FAMILY_FIELD = "_family"

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    fields: dict[str, object] = {KEY_FIELD: secrets.token_hex(16)}
    if actor := context.get("actor"):
        fields[FAMILY_FIELD] = actor.family.pk
    ours = format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
    return mark_safe(CsrfTokenNode().render(context) + ours)
