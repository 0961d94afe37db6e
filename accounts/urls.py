from django.urls import include, path

from accounts.views import devices, family, forgotten, founding, invitations, me, players, shared_devices, signing_in

player_patterns = [
    path("", players.detail, name="player"),
    path("edit/", players.edit, name="edit_player"),
    path("pin/", players.pin, name="player_pin"),
    path("password/", players.password, name="player_password"),
    path("code/", devices.one_code, name="player_code"),
    path("make-adult/", players.make_adult, name="make_adult"),
    path("organiser/", players.organiser, name="organiser"),
    path("remove/", players.remove, name="remove_player"),
    path("bring-back/", players.bring_back, name="bring_back"),
]

app_name = "accounts"
urlpatterns = [
    path("login/", signing_in.login, name="login"),
    path("login/second-step/", signing_in.second_step, name="second_step"),
    path("logout/", signing_in.logout, name="logout"),
    path("code/", signing_in.type_code, name="code"),
    path("forgotten/", forgotten.forgotten, name="forgotten"),
    path("sign-up/", founding.sign_up, name="sign_up"),
    # These four hold a secret.
    path("setup/<slug:token>/", founding.set_up, name="setup"),
    path("join/<slug:token>/", invitations.join, name="join"),
    path("scan/<slug:token>/", signing_in.scan_code, name="scan"),
    path("reset/<slug:token>/", forgotten.reset, name="reset"),
    path("faces/", shared_devices.faces, name="faces"),
    path("faces/<int:player_id>/", shared_devices.face, name="face"),
    path("unlock/", shared_devices.unlock, name="unlock"),
    path("lock/", shared_devices.lock, name="lock"),
    path("me/", me.me, name="me"),
    path("me/details/", me.details, name="details"),
    path("me/password/", me.password, name="password"),
    path("me/two-factor/", me.two_factor_sign_in, name="two_factor"),
    path("devices/", devices.device_list, name="devices"),
    path("devices/share/", shared_devices.share, name="share"),
    path("devices/shared/<int:shareddevice_id>/revoke/", shared_devices.unshare, name="unshare"),
    path("devices/<slug:device_handle>/revoke/", devices.revoke, name="revoke_device"),
    path("families/new/", founding.new_family, name="new_family"),
    path("families/<int:family_id>/switch/", family.switch, name="switch"),
    path("family/", family.family, name="family"),
    path("family/settings/", family.family_settings, name="family_settings"),
    path("family/leave/", me.leave, name="leave"),
    path("family/codes/", devices.all_codes, name="codes"),
    path("invitations/new/", invitations.invite, name="invite"),
    path("invitations/<int:invitation_id>/withdraw/", invitations.withdraw, name="withdraw"),
    path("players/new/", players.add, name="add_player"),
    path("players/<int:player_id>/", include(player_patterns)),
]
