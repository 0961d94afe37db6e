from django.urls import path

from games.backoffice.check import views

app_name = "check"
urlpatterns = [
    path("", views.page, name="page"),
    path("connection/", views.connection, name="connection"),
    path("mail/", views.try_mail, name="mail"),
    path("push/", views.try_push, name="push"),
]
