"""The pages that only show: the desk itself, its printouts, and the forecast in the settings form."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from config.hosting.network import shareable_url
from games.tournaments.admin import log
from games.tournaments.admin.base import AdminPage, DeskPage
from games.tournaments.forecast import forecast
from games.tournaments.models import MIN_ENTRANTS
from games.tournaments.queries import next_step
from games.tournaments.queries.advancing import upsets
from games.tournaments.queries.attention import describe_step
from games.tournaments.queries.boards import bracket_columns, standings_rows

TYPICAL_FIELD = 12
LOG_LINES = 6
BLANK_LINES = 12  # on the paper sheet of a game that has no set rounds


class Desk(DeskPage):
    template_name = "admin/tournaments/desk.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        progress, tournament = self.progress, self.tournament
        step = next_step(progress)
        return super().get_context_data(
            step=step,
            advice=describe_step(progress, step),
            upsets=upsets(progress),
            shown=progress.round_numbered(self.request.GET.get("round")) or progress.draft or progress.current,
            rows=standings_rows(progress),
            bracket=bracket_columns(progress),
            forecast=forecast(tournament, len(progress.active)) if len(progress.active) >= MIN_ENTRANTS else None,
            entry_url=shareable_url(self.request, tournament.entry_path),
            is_own_family=self.organiser is not None,
            log=log.latest(tournament, LOG_LINES),
        )


class PrintedSeating(DeskPage):
    template_name = "admin/tournaments/seating.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        seats = self.result.seats
        return super().get_context_data(
            result=self.result, by_name=[seats[entrant.pk] for entrant in self.progress.named(seats)]
        )


class PrintedSheets(DeskPage):
    def get_template_names(self) -> list[str]:
        return [self.tournament.scoring.paper_sheet]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        scoring = self.tournament.scoring
        rules = scoring.house_rules(scoring.players[0], self.tournament.options)
        rounds = [
            (n, scoring.round_name(rules, n), scoring.cards_dealt(rules, n), scoring.round_remark(rules, n))
            for n in scoring.rounds(rules)
        ]
        lines = range(1, min(scoring.target(rules) or BLANK_LINES, BLANK_LINES) + 1)
        tables = [table for table in self.result.tables if not table.match.online and len(table.present) > 1]
        return super().get_context_data(result=self.result, tables=tables, rules=rules, rounds=rounds, lines=lines)


class FormForecast(AdminPage):
    """The shape and length of what the settings form holds right now, or why it cannot be played."""

    template_name = "admin/tournaments/forecast.html"
    http_method_names = ["post"]

    def post(self, request: HttpRequest) -> HttpResponse:
        editing = request.POST.get("editing")
        instance = self.admin.get_object(request, editing) if editing else None
        form: Any = self.admin.get_form(request, instance)(request.POST, instance=instance)
        problems = [(form[name].label, errors[0]) for name, errors in form.errors.items() if name != "name"]
        if problems:
            return self.render_to_response({"problems": problems})
        entered = len(form.progress.active) if form.progress else 0
        entrants = form.cleaned_data["expected"] or (entered if entered >= MIN_ENTRANTS else TYPICAL_FIELD)
        return self.render_to_response({"forecast": forecast(form.instance, entrants)})
