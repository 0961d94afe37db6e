from django.urls import path

from games.people.views import account, family, players

app_name = "people"
urlpatterns = [
    path("me/data/", account.my_data, name="my_data"),
    path("me/delete/", account.delete_account, name="delete_account"),
    path("house-rules/", family.house_rules, name="house_rules"),
    path("families/<int:family_id>/delete/", family.erase, name="erase_family"),
    path("<int:player_id>/claim/", players.claim, name="claim"),
    path("<int:player_id>/delete/", players.erase_child, name="erase_child"),
    path("<int:player_id>/merge/", players.choose_twin, name="merge"),
    path("<int:player_id>/merge/<int:other_player_id>/", players.merge, name="merge_preview"),
]
