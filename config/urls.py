from typing import Any

from django.contrib import admin
from django.urls import include, path

from accounts.consumers import FamilyConsumer
from games.tables.consumers import TableConsumer

urlpatterns = [
    path("", include("config.ops_urls")),
    path("", include("config.site_urls")),
    path("", include("games.home.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("games/", include("games.ledger.urls")),
    path("people/", include("games.home.people.urls")),
    path("replays/", include("games.tables.replays.urls")),
    path("seasons/", include("games.seasons.urls")),
    path("sheets/", include("games.ledger.sheets.urls")),
    path("tables/", include("games.tables.urls")),
    path("tournaments/", include("games.tournaments.urls")),
]

handler500 = "config.views.server_error"

socket_urlpatterns: list[Any] = [
    path("ws/family/<int:family_id>/", FamilyConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/table/<int:table_id>/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
]
