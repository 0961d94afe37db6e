from django.urls import include, path
from django.views.generic import TemplateView

from accounts.access import Access, allow
from games.home.views import rules

rules_patterns = [
    path("", rules.index, name="rules"),
    path("<slug:kind>/", rules.game_rules, name="game_rules"),
]

urlpatterns = [
    path("", allow(Access.SIGNED_IN)(TemplateView.as_view(template_name="base.html")), name="home"),
    path("rules/", include((rules_patterns, "home"))),
]
