from django.urls import path

from config import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("backup/", views.download_backup, name="download_backup"),
]
