from django.urls import path

from games.tables.chat import views

app_name = "chat"
urlpatterns = [
    path("<int:table_id>/", views.page, name="page"),
    path("<int:table_id>/latest/", views.latest, name="latest"),
    path("<int:table_id>/say/", views.say, name="say"),
    path("<int:table_id>/call/", views.pin_call, name="pin_call"),
    path("<int:table_id>/read/<int:message_id>/", views.read, name="read"),
    path("<int:table_id>/remove/<int:message_id>/", views.remove, name="remove"),
]
