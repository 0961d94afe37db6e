"""Pages go to Django, and sockets from our own pages to their consumers."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# Consumers import models, so Django must be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config.hosting.origin import SameOriginValidator  # noqa: E402
from config.hosting.serving.admission import ConcurrencyLimit  # noqa: E402
from config.runtime.once import FinishPosts  # noqa: E402
from config.urls import socket_urlpatterns  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": ConcurrencyLimit(FinishPosts(pages)),
        "websocket": SameOriginValidator(AuthMiddlewareStack(URLRouter(socket_urlpatterns))),
    }
)
