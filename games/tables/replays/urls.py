from django.urls import path

from games.tables.replays import views

app_name = "replays"
urlpatterns = [
    path("<int:game_id>/", views.replay, name="game"),
    path("<int:game_id>/frame/", views.frame, name="frame"),
    path("<int:game_id>/missed/", views.missed, name="missed"),
    path("<int:game_id>/record/", views.download, name="download"),
]
