from django.urls import path

from games.ledger.rule_sets import views

app_name = "rule_sets"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("usual/", views.make_usual, name="make_usual"),
    path("<int:ruleset_id>/", views.edit, name="edit"),
    path("<int:ruleset_id>/remove/", views.remove, name="remove"),
]
