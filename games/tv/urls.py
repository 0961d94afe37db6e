from django.urls import path

from games.tv import views

app_name = "tv"
urlpatterns = [
    path("", views.home, name="home"),
    path("now/", views.now, name="now"),
    path("idle/", views.idle, name="idle"),
    path("lobby/<int:table_id>/", views.lobby, name="lobby"),
    path("table/<int:table_id>/", views.table, name="table"),
    path("table/<int:table_id>/frame/", views.frame, name="frame"),
    path("pad/<int:game_id>/", views.pad, name="pad"),
    path("tournament/<int:tournament_id>/", views.tournament, name="tournament"),
]
