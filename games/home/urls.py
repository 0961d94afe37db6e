from django.urls import include, path

from games.home.views import jobs, pages

namespaced = [
    path("connect/", pages.connect, name="connect"),
    path("news/", pages.news, name="news"),
    path("jobs/<uuid:job_id>/", jobs.show, name="job"),
    path("rules/", pages.index, name="rules"),
    path("rules/<slug:kind>/", pages.game_rules, name="game_rules"),
]

urlpatterns = [
    path("", pages.home, name="home"),
    path("", include((namespaced, "home"))),
]
