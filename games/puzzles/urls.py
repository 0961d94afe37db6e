from django.urls import path

from games.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("", views.today, name="today"),
    path("<slug:kind>/", views.play, name="play"),
]
