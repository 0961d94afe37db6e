"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.translation import get_language, gettext

from accounts.access import Access, allow

PINE = "#1c4437"


@allow(Access.ANYONE)
def manifest(request: HttpRequest) -> JsonResponse:
    # The picture keeps inside the circle that a launcher may cut it down to, so it serves both purposes.
    icons = [
        {"src": static(f"img/app/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Kortkveld",
        "short_name": "Kortkveld",
        "description": gettext("The family's card table and score book"),
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": PINE,
        "theme_color": PINE,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@allow(Access.ANYONE)
def favicon(request: HttpRequest) -> HttpResponse:
    """For browsers that ask here whatever the page says."""
    return redirect(static("img/app/192.png"))
