"""Entering and leaving by oneself."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts.access import Access, FamilyRequest, actor_of, allow, fetch
from accounts.forms.families import GuestForm
from accounts.models import Player
from accounts.names import fold
from accounts.services.guests import admit_guest, player_in
from accounts.views.common import posted, unless_refused
from config.runtime.refusal import Refused
from games.tournaments.admin import log
from games.tournaments.models import Tournament
from games.tournaments.queries import Progress
from games.tournaments.services import entries
from games.tournaments.services.base import changing


class EntryForm(GuestForm):
    def __init__(self, progress: Progress, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.taken = {fold(entrant.player.name) for entrant in progress.entrants.values() if not entrant.player.left_at}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if fold(name) in self.taken:
            taken = gettext("%(name)s has already entered. If that is somebody else, add your surname.")
            way_back = gettext("If it is you, sign in, or ask the organiser for a code.")
            raise ValidationError([taken % {"name": name}, way_back])
        return name


class WithdrawalForm(forms.Form):
    leaving = forms.IntegerField(required=False)  # the game that is to start again without them


@allow(Access.ANYONE)
def enter_by_link(request: HttpRequest, tournament_id: int, key: str) -> HttpResponse:
    """Looking changes nothing, so a chat app's preview of the link enters nobody."""
    tournament = get_object_or_404(Tournament, pk=tournament_id, family__is_hidden=False)
    if not constant_time_compare(key, tournament.entry_key):
        raise Http404
    progress, player, actor = Progress.of(tournament), player_in(request, tournament.family), actor_of(request)
    if player and not progress.may_enter(player.pk):
        return redirect(tournament)

    initial = {"name": actor.player.name if actor else ""}
    form = EntryForm(progress, posted(request), initial=initial, request=request, family=tournament.family)
    if player:
        del form.fields["name"]
    context: dict[str, Any] = {"tournament": tournament, "player": player, "form": form}
    try:
        entries.require_open(progress)
        if form.is_valid():
            with changing(tournament) as now:
                entries.require_open(now)  # under the lock, so that no guest is made for a place that has gone
                _enter(tournament, admit_guest(request, tournament.family, form.cleaned_data.get("name", "")))
            return redirect(tournament)
    except Refused as refusal:
        context["closed"] = str(refusal)
    return render(request, "tournaments/enter.html", context)


@allow(Access.MEMBER)
@require_POST
def join(request: FamilyRequest, tournament_id: int) -> HttpResponse:
    tournament = fetch(request, Tournament, pk=tournament_id)
    with unless_refused(request):
        entries.require_open(Progress.of(tournament))
        _enter(tournament, request.actor.player)
    return redirect(tournament)


@allow(Access.GUEST)
@require_POST
def withdraw(request: FamilyRequest, tournament_id: int) -> HttpResponse:
    tournament, player = fetch(request, Tournament, pk=tournament_id), request.actor.player
    form = WithdrawalForm(request.POST)
    game = form.cleaned_data["leaving"] if form.is_valid() else None
    with unless_refused(request):
        for entrant in tournament.entrants.filter(player=player, withdrawn=False):
            left_table = entries.withdraw_oneself(entrant, leaving_game=game)
            log.own_deed(tournament, player, "left_table" if left_table else "withdrew")
            messages.success(request, gettext("You have withdrawn."))
    return redirect(tournament)


def _enter(tournament: Tournament, player: Player) -> None:
    if entries.enter(tournament, [player]):
        log.own_deed(tournament, player, "entered")
