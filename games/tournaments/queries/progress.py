"""A tournament as it stands. Nothing here is stored: it all follows from the seating and the ledger."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from games.tournaments.models import Entrant, Format, Match, Tournament
from games.tournaments.queries.results import RoundResult, TableResult, read_round
from games.tournaments.ranking import Line, Scheme, TieBreak, standings
from games.tournaments.seating import MAX_TABLE_SIZE


class Progress:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.entrants = {entrant.pk: entrant for entrant in tournament.entrants.all()}
        scheme = Scheme(tournament.scheme)
        self.rounds = [read_round(round, self.entrants, scheme) for round in tournament.rounds.all()]
        self.published = [result for result in self.rounds if result.round.published_at]
        self.current = self.published[-1] if self.published else None
        self.draft = self.rounds[-1] if len(self.rounds) > len(self.published) else None

    @classmethod
    def of(cls, tournament: Tournament) -> "Progress":
        """Read afresh from the database."""
        return cls.of_all(Tournament.objects.filter(pk=tournament.pk))[0]

    @classmethod
    def of_all(cls, tournaments: QuerySet[Tournament]) -> list["Progress"]:
        """In the same few queries, however many there are."""
        loaded = tournaments.select_related("family").prefetch_related(
            Prefetch("entrants", Entrant.objects.select_related("player__user", "replaced")),
            Prefetch("rounds__matches", Match.objects.select_related("game")),
            "rounds__matches__chairs",
            "rounds__matches__game__participants",
        )
        return [cls(tournament) for tournament in loaded]

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.is_active]

    @property
    def by_name(self) -> list[Entrant]:
        return self.named(self.entrants)

    @cached_property
    def has_results(self) -> bool:
        return any(result.settled_count for result in self.published)

    @property
    def withdrawn_ids(self) -> list[int]:
        return [pk for pk, entrant in self.entrants.items() if not entrant.is_active]

    @cached_property
    def seated_ids(self) -> set[int]:
        """The entrants who have had a place in a published round."""
        return {pk for result in self.published for pk in result.seats}

    @property
    def unsettled(self) -> list[RoundResult]:
        """The published rounds that lack a result. A voided game can put an earlier round here."""
        return [result for result in self.published if result.unsettled]

    @property
    def takes_entries(self) -> bool:
        return self.tournament.takes_entries_after(len(self.published))

    @cached_property
    def standings(self) -> list[Line]:
        return self.standings_after(len(self.published))

    @property
    def final(self) -> RoundResult | None:
        return self.current if self.current and self.current.round.is_final else None

    @property
    def undecided_by(self) -> TableResult | None:
        """The table that the win hangs on, in a final or a finished tournament. Voiding a game can bring this about."""
        deciding = [self.final] if self.final else self.published if self.tournament.finished_at else []
        return next((table for result in deciding for table in result.unsettled), None)

    @property
    def winners(self) -> list[Entrant]:
        """Those in first place, which means winners once the tournament is over. Nobody while that is undecided."""
        if self.undecided_by:
            return []
        return [self.entrants[line.entrant] for line in self.standings if line.place == 1]

    def standings_after(self, number: int) -> list[Line]:
        """A final table decides the top places but gives no points. In a knockout, getting further comes first."""
        tournament, rounds = self.tournament, self.published[:number]
        deciding = [result for result in rounds if tournament.is_knockout or result.round.is_final]
        scoring = [result for result in rounds if not (tournament.format == Format.FINAL and result.round.is_final)]
        return standings(
            [pk for pk, entrant in self.entrants.items() if pk in self.seated_ids or entrant.is_active],
            [table.finishes for result in scoring for table in result.matches if table.finishes],
            scheme=Scheme(tournament.scheme),
            tie_breaks=[TieBreak(name) for name in tournament.tie_breaks],
            reached={
                pk: (result.round.number, -(MAX_TABLE_SIZE + 1 if seat.chair.no_show else seat.place or 1))
                for result in deciding
                for pk, seat in result.seats.items()
            },
        )

    def named(self, ids: Iterable[int]) -> list[Entrant]:
        return sorted((self.entrants[pk] for pk in ids), key=lambda entrant: entrant.player.name.casefold())

    def round_numbered(self, number: str | None) -> RoundResult | None:
        return next((result for result in self.published if str(result.round.number) == number), None)

    def table_of(self, entrant: Entrant) -> TableResult | None:
        """In the latest published round, unless a game from an earlier one is being played again."""
        tables = [
            table
            for result in self.published
            for table in result.matches
            if (table.is_playing or result is self.current) and any(seat.entrant == entrant for seat in table.seats)
        ]
        return tables[0] if tables else None

    def open_table_of(self, entrant: Entrant) -> TableResult | None:
        """Where they sit in a game that is on."""
        table = self.table_of(entrant)
        return table if table and table.is_playing and entrant.pk not in table.no_shows else None

    def may_enter(self, player_id: int) -> bool:
        """Whether they are new to the tournament. So is somebody who withdrew before they had a table."""
        entry = self.entry_of(player_id)
        return entry is None or (entry.withdrawn and entry.pk not in self.seated_ids)

    def entry_of(self, player_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants.values() if entrant.player_id == player_id), None)
