from django.urls import include, path

from games.home.views import home, rules

namespaced = [
    path("news/", home.news, name="news"),
    path("rules/", rules.index, name="rules"),
    path("rules/<slug:kind>/", rules.game_rules, name="game_rules"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("", include((namespaced, "home"))),
]
