from django.urls import path

from games.ledger.sheets import views

app_name = "sheets"
urlpatterns = [
    path("import/", views.choose, name="import"),
    path("import/<int:import_id>/", views.preview, name="preview"),
    path("import/<int:import_id>/progress/", views.show_progress, name="progress"),
    path("import/<int:import_id>/undo/", views.undo, name="undo"),
    path("export/", views.export, name="export"),
]
