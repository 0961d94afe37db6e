from django.urls import path
from django.views.generic import TemplateView

from accounts.access import Access, allow

urlpatterns = [path("", allow(Access.SIGNED_IN)(TemplateView.as_view(template_name="base.html")), name="home")]
