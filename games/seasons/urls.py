from django.urls import path

from games.seasons import views
from games.seasons.ceremony import views as ceremony

app_name = "seasons"
urlpatterns = [
    path("", views.standings, name="current"),
    path("hall-of-fame/", views.hall, name="hall"),
    path("surprise/", views.surprise, name="surprise"),
    path("games/<int:game_id>/", views.gained, name="gained"),
    path("<int:year>/", views.standings, name="season"),
    path("<int:year>/ratings/", views.ratings, name="ratings"),
    path("<int:year>/review/", views.year_in_review, name="review"),
    path("<int:year>/picture/", views.season_picture, name="picture"),
    path("<int:year>/ceremony/", ceremony.ceremony, name="ceremony"),
    path("<int:year>/ceremony/stage/", ceremony.stage, name="stage"),
    path("<int:year>/ceremony/steer/", ceremony.steer, name="steer"),
    path("<int:year>/players/<int:player_id>/", views.games_behind, name="games"),
    path("<int:year>/players/<int:player_id>/diploma/", views.diploma, name="diploma"),
]
