from typing import Any

from django.contrib import admin
from django.urls import include, path

from accounts.consumers import FamilyConsumer
from accounts.views.preferences import preferences, size
from games.backoffice.check.consumers import EchoConsumer
from games.backoffice.views import download_backup, health
from games.home.views.manifest import favicon, manifest
from games.tables.sessions.consumers import TableConsumer
from games.tv.tables import TvTableConsumer

urlpatterns = [
    path("healthz", health, name="health"),
    path("backup/", download_backup, name="download_backup"),
    path("favicon.ico", favicon, name="favicon"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("preferences/", preferences, name="preferences"),
    path("preferences/size/", size, name="size"),
    path("", include("games.home.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("alerts/", include("games.alerts.urls")),
    path("chat/", include("games.tables.chat.urls")),
    path("check/", include("games.backoffice.check.urls")),
    path("games/", include("games.ledger.urls")),
    path("own-games/", include("games.own.urls")),
    path("people/", include("games.people.urls")),
    path("puzzles/", include("games.puzzles.urls")),
    path("replays/", include("games.tables.replays.urls")),
    path("rule-sets/", include("games.ledger.rule_sets.urls")),
    path("seasons/", include("games.seasons.urls")),
    path("sheets/", include("games.ledger.sheets.urls")),
    path("tables/", include("games.tables.urls")),
    path("tournaments/", include("games.tournaments.urls")),
    path("tv/", include("games.tv.urls")),
]

handler500 = "games.backoffice.views.server_error"

socket_urlpatterns: list[Any] = [
    path("ws/check/", EchoConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/family/<int:family_id>/", FamilyConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/table/<int:table_id>/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/tv/table/<int:table_id>/", TvTableConsumer.as_asgi()),  # type: ignore[arg-type]
]
