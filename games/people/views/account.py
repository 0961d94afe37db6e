from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import Access, actor_of, allow
from accounts.services import devices
from accounts.views.common import UserRequest, posted, unless_refused
from games.people import erasing
from games.people.forms import DeleteForm
from games.people.my_data import data_of


@allow(Access.OWNER)
@never_cache
def my_data(request: UserRequest) -> HttpResponse:
    response = JsonResponse(data_of(request.user), json_dumps_params={"ensure_ascii": False, "indent": 1})
    response["Content-Disposition"] = content_disposition_header(True, "kortkveld-my-data.json") or ""
    return response


@allow(Access.OWNER)
def delete_account(request: UserRequest) -> HttpResponse:
    user, actor = request.user, actor_of(request)
    form = DeleteForm(posted(request), request=request, expected=actor.player.name if actor else user.username)
    obstacles = erasing.obstacles_to_deleting_oneself(user)
    if not obstacles and form.is_valid():
        with unless_refused(request):
            erasing.delete_account(user)
            devices.sign_out(request)
            messages.success(request, _("Your account is deleted. Thank you for the games."))
            return redirect("accounts:login")
    context = {"form": form, "obstacles": obstacles, "players": user.players.select_related("family").order_by("pk")}
    return render(request, "people/delete_account.html", context)
