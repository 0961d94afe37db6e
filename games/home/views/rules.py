from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import Access, allow
from games.home import examples
from games.home.shelf import SHELF
from games.ledger.kinds import Kind, contract_name
from games.rules.kort_og_lang.contracts import CONTRACTS


@allow(Access.ANYONE)
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "home/rules/index.html", {"shelf": SHELF.values()})


@allow(Access.ANYONE)
def game_rules(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in SHELF:
        raise Http404
    pictures = _athlete_pictures() if kind == Kind.ATHLETE else _kort_og_lang_pictures()
    return render(request, f"home/rules/{kind}.html", {"box": SHELF[kind], **pictures})


def _athlete_pictures() -> dict[str, object]:
    return {"fits": examples.FITS, "steps": examples.turn_with_a_hole()}


def _kort_og_lang_pictures() -> dict[str, object]:
    rounds = [
        {
            "number": number,
            "name": contract_name(number),
            "cards": contract.cards,
            "melds": ["set"] * contract.sets + ["run"] * contract.runs,
        }
        for number, contract in CONTRACTS.items()
    ]
    return {"sets": examples.SETS, "runs": examples.RUNS, "rounds": rounds}
