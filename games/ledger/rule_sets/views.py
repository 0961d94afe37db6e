from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Access, FamilyRequest, allow, fetch
from accounts.services.families import save_house_rules
from accounts.views.common import posted, unless_refused
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.house_rules import for_all_seats
from games.ledger.models import Game
from games.ledger.rule_sets import services
from games.ledger.rule_sets.models import RuleSet
from games.ledger.rule_sets.queries import STANDARD, RuleSets


def _kinds() -> list[str]:
    return [kind for kind, game in catalog.GAME_TYPES.items() if game.scoring.rule_set_form]


def _sets(request: FamilyRequest) -> RuleSets:
    kind = request.GET.get("kind", _kinds()[0])
    if kind not in _kinds():
        raise Http404
    return RuleSets(request.actor.family, kind)


@allow(Access.MEMBER)
@require_safe
def index(request: FamilyRequest) -> HttpResponse:
    shelves = [RuleSets(request.actor.family, kind) for kind in _kinds()]
    return render(request, "rule_sets/index.html", {"shelves": shelves})


@allow(Access.ADULT)
def new(request: FamilyRequest) -> HttpResponse:
    """Begins as a copy of another set, or of the rules of a game."""
    sets = _sets(request)
    if (game_id := request.GET.get("game", "")).isdecimal() and len(game_id) < 10:
        options = for_all_seats(fetch(request, Game, pk=int(game_id), kind=sets.kind).house_rules)
    elif model := sets.find(request.GET.get("from", STANDARD)):
        options = model.options
    else:
        raise Http404
    return _edit(request, RuleSet(family=request.actor.family, kind=sets.kind, options=options))


@allow(Access.ADULT)
def edit(request: FamilyRequest, ruleset_id: int) -> HttpResponse:
    return _edit(request, fetch(request, RuleSet, pk=ruleset_id, ended_on=None))


def _edit(request: FamilyRequest, rule_set: RuleSet) -> HttpResponse:
    """Only Save stores anything. Every other step is answered with the form as it then stands."""
    form_class = catalog.scoring(rule_set.kind).rule_set_form
    assert form_class
    form = form_class(posted(request), rule_set)
    seen = request.POST.get("seen", rule_set.version)
    context = {"form": form, "rule_set": rule_set, "title": rule_set.name or _("New rule set"), "seen": seen}
    if "save" in request.POST and form.is_valid() and form.draft and not form.obstacle():
        try:
            services.save(form.edited(), seen)
        except services.ChangedMeanwhile as change:
            context |= {"is_stale": True, "seen": change.version}  # having been told, the user may save over it
        except Refused as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, _("Saved."))
            return redirect("rule_sets:index")
    return render(request, form.page, context | {"is_refused": "save" in request.POST})


@allow(Access.ADULT)
@require_POST
def remove(request: FamilyRequest, ruleset_id: int) -> HttpResponse:
    services.remove(fetch(request, RuleSet, pk=ruleset_id, ended_on=None))
    return redirect("rule_sets:index")


@allow(Access.ADULT)
@require_POST
def make_usual(request: FamilyRequest) -> HttpResponse:
    sets = _sets(request)
    with unless_refused(request):
        save_house_rules(request.actor.family, sets.kind, sets.chosen(request.POST.get("key", "")).options)
        messages.success(request, _("These are now the family's house rules."))
    return redirect("rule_sets:index")
