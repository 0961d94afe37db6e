from django.urls import path

from games.seasons import views

app_name = "seasons"
urlpatterns = [
    path("", views.standings, name="current"),
    path("hall-of-fame/", views.hall, name="hall"),
    path("<int:year>/", views.standings, name="season"),
    path("<int:year>/ratings/", views.ratings, name="ratings"),
    path("<int:year>/review/", views.year_in_review, name="review"),
    path("<int:year>/ceremony/", views.ceremony, name="ceremony"),
    path("<int:year>/ceremony/stage/", views.ceremony, name="stage"),
    path("<int:year>/players/<int:player_id>/", views.games_behind, name="games"),
    path("<int:year>/players/<int:player_id>/diploma/", views.diploma, name="diploma"),
]
