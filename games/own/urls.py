from django.urls import path

from games.own import views

app_name = "own"
urlpatterns = [
    path("", views.games, name="games"),
    path("add/", views.add, name="add"),
    path("<int:own_id>/", views.change, name="change"),
]
