from django.urls import path

from games.tables.views import lobby, looking, recap, seats, starting, table

app_name = "tables"
urlpatterns = [
    path("new/", starting.new, name="new"),
    path("quick/<slug:kind>/", starting.quick, name="quick"),
    path("tutorial/<slug:kind>/", starting.tutorial, name="tutorial"),
    path("of-game/<int:game_id>/", table.of_game, name="of_game"),
    path("<int:table_id>/", table.show, name="table"),
    path("<int:table_id>/tv/", table.show, {"is_tv": True}, name="tv"),
    path("<int:table_id>/ask/", table.ask, name="ask"),
    path("<int:table_id>/log/", table.log, name="log"),
    path("<int:table_id>/looking/", looking.report, name="looking"),
    path("<int:table_id>/recap/", recap.show, name="recap"),
    path("<int:table_id>/rematch/", starting.rematch, name="rematch"),
    path("<int:table_id>/rematch/join/", starting.join_rematch, name="join_rematch"),
    path("<int:table_id>/devices/", seats.choose_devices, name="devices"),
    path("<int:table_id>/seats/<int:seat_id>/code/", seats.guest_code, name="guest_code"),
    path("<int:table_id>/leave/", seats.leave, name="leave"),
    path("<int:table_id>/seats/", lobby.seats, name="seats"),
    path("<int:table_id>/set-up/", lobby.set_up, name="set_up"),
    path("<int:table_id>/close/", lobby.close, name="close"),
    path("<int:table_id>/join/<slug:token>/", starting.join, name="join"),
]
