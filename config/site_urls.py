from django.urls import path

from config.site_manifest import favicon, manifest
from config.site_preferences import preferences

urlpatterns = [
    path("favicon.ico", favicon, name="favicon"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("preferences/", preferences, name="preferences"),
]
