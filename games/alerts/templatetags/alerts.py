from django import template

from games.alerts.queries import site_can_alert

register = template.Library()
register.simple_tag(site_can_alert)
