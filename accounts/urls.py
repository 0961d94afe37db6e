from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts.access import Access, allow

app_name = "accounts"
urlpatterns = [
    path("login/", allow(Access.ANYONE)(LoginView.as_view()), name="login"),
    path("logout/", allow(Access.ANYONE)(LogoutView.as_view()), name="logout"),
]
