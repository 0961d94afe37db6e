from django.urls import path

from games.alerts import views

app_name = "alerts"
urlpatterns = [
    path("", views.mine, name="mine"),
    path("players/<int:player_id>/", views.of_child, name="of_child"),
    path("device/on/", views.subscribe, name="subscribe"),
    path("device/off/", views.unsubscribe, name="unsubscribe"),
    path("stop/<str:token>/", views.stop, name="stop"),
    path("worker.js", views.worker, name="worker"),
]
