"""Tournaments for tests, run through the real services."""

from django.urls import reverse

from games.tournaments.queries import Progress, Step, next_step
from games.tournaments.services import drawing, entries, lifecycle, matches, rounds


class Event:
    """Entrants are called P01, P02 and so on. Unless a test says otherwise, a lower number plays better."""

    def __init__(self, family, size, *, players=(), name="Club night", **settings):
        self.tournament = lifecycle.create_tournament(family, name, **settings)
        entries.enter_with_names(self.tournament, players, [f"P{n:02}" for n in range(1, size - len(players) + 1)])

    @property
    def progress(self):
        return Progress.of(self.tournament)

    @property
    def step(self):
        return next_step(self.progress)

    @property
    def tables(self):
        return self.progress.current.tables

    @property
    def standings(self):
        progress = self.progress
        return {str(progress.entrants[line.entrant]): line for line in progress.standings}

    def entrant(self, name):
        return self.tournament.entrants.get(player__name=name)

    def draw(self, **options):
        progress = self.progress
        replacing = progress.draft and progress.draft.round.pk
        return drawing.draw_round(self.tournament, len(progress.published) + 1, replacing=replacing, seed=1, **options)

    def open_round(self, online=()):
        round = self.draw()
        drawing.set_online(round, online)
        rounds.publish(round)
        return round

    def score(self, *tables, upside_down=False):
        for table in tables or self.progress.current.unsettled:
            matches.enter_result(table.match, by_strength(table, upside_down=upside_down))

    def play_round(self):
        round = self.open_round()
        self.score()
        return round

    def play_out(self):
        while self.step == Step.DRAW:
            self.play_round()
        return [str(winner) for winner in lifecycle.finish(self.tournament)]

    def url(self, name, *objects):
        return reverse(f"admin:tournaments_tournament_{name}", args=[self.tournament.pk, *(one.pk for one in objects)])


def names(table):
    return [str(seat.entrant) for seat in table.seats]


def by_strength(table, *, upside_down=False):
    """Totals for kort og lang, where the lowest wins."""
    order = sorted(table.present, key=lambda seat: str(seat.entrant), reverse=upside_down)
    return {seat.entrant.pk: 10 * place for place, seat in enumerate(order, 1)}


def in_seat_order(table, *totals):
    return {seat.entrant.pk: total for seat, total in zip(table.present, totals, strict=True)}
