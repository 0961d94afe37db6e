from django import template

from config.hosting.network import shareable_url

register = template.Library()


@register.simple_tag(takes_context=True)
def shareable(context: template.RequestContext, path: str) -> str:
    """The path's whole address, as another device reaches it."""
    return shareable_url(context.request, path)
