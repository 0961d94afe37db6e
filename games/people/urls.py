from django.urls import path

from games.people import views

app_name = "people"
urlpatterns = [
    path("me/data/", views.my_data, name="my_data"),
    path("me/delete/", views.delete_account, name="delete_account"),
    path("house-rules/", views.house_rules, name="house_rules"),
    path("families/<int:family_id>/delete/", views.erase, name="erase_family"),
    path("<int:player_id>/claim/", views.claim, name="claim"),
    path("<int:player_id>/delete/", views.erase_child, name="erase_child"),
    path("<int:player_id>/merge/", views.choose_twin, name="merge"),
    path("<int:player_id>/merge/<int:other_player_id>/", views.merge, name="merge_preview"),
]
