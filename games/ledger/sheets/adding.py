"""How an import is written: planned, staged in short steps, and then shown by one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import uuid4

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Family, Player, Role
from accounts.names import fold
from accounts.services.players import newcomers
from config.runtime.jobs.steps import STEP_SECONDS, Progress, batches, step
from config.runtime.refusal import Refused
from games import catalog
from games.definition import Definition
from games.ledger.models import Game, Status
from games.ledger.queries import revision
from games.ledger.score_sheet import PLACE, TOTAL, Line, ScoreSheet
from games.ledger.services import corrections, hidden
from games.ledger.services.bulk import FinishedGame, GameWriter, insert
from games.ledger.services.entries import lock, mention
from games.ledger.sheets import limits, queries
from games.ledger.sheets.models import Import
from games.ledger.sheets.reading import ReadGame
from games.ledger.sheets.reading.errors import located
from games.ledger.sheets.reading.text import name_key
from games.ledger.sums import ABSENT, Mark
from games.rules.reading import Json

# For a name's key: a player, or the role of a new one.
Matches = Mapping[str, Player | Role]
Corrections = Sequence[tuple[Game, ReadGame]]  # a game in the ledger, and what the file now says of it
ATTEMPTS = 3


class _Overtaken(Exception):
    """The family has changed in a way that bears on the import, as by another import of the same file."""


@dataclass
class _Plan:
    """What the file means for the family just now."""

    new: list[ReadGame]
    known: dict[str, Player]  # by a name's key
    unknown: dict[str, tuple[str, str]]  # the name and role of a player to be added
    kinds: dict[str, str | None]  # by the folded name of a family's own game; None if it is to be added
    holds_for: object = field(compare=False)


@dataclass
class Adding:
    """`draft` may be unsaved, and so may its family. They then appear with the games."""

    draft: Import
    games: Sequence[ReadGame]
    matches: Matches
    corrections: Corrections
    progress: Progress | None

    @catalog.remembering()
    def finish(self) -> Import:
        if len(self.corrections) > limits.CORRECTIONS:
            raise Refused(_("One import can correct at most %(most)d games.") % {"most": limits.CORRECTIONS})
        for _attempt in range(ATTEMPTS):
            with hidden.staging(self.draft.family) as stage:
                try:
                    return self._finished_before() or self._attempt(stage)
                except _Overtaken:
                    continue
        raise Refused(_("The score book kept changing during the import, so nothing was added. Try again."))

    def _finished_before(self) -> Import | None:
        if self.draft.pk is None:
            return None
        stored = Import.objects.defer("content").filter(pk=self.draft.pk).first()
        if stored is None:
            raise Refused(_("This file is no longer kept. Choose it again."))
        return stored if stored.finished_at else None

    def _attempt(self, stage: Family) -> Import:
        family = self.draft.family if self.draft.family.pk else stage
        plan = self._plan(family)
        try:
            record, players = self._stage(plan, family, stage)
        except IntegrityError:
            self._still(plan, family)  # a player may have been merged, or the draft dropped
            raise
        while True:
            if family is not stage:
                plan = self._still(plan, family)
            with step():
                Family.with_hidden.select_for_update().get(pk=family.pk)
                if family is stage or plan.holds_for == _state(family):
                    return self._show(record, plan, players, family, stage)

    def _plan(self, family: Family) -> _Plan:
        catalog.forget()
        state, members = _state(family), set(family.players.values_list("pk", flat=True))
        new = queries.new_games(family, self.games)
        plan = _Plan(new, {}, {}, {}, state)
        for key, name in queries.names_in(family, [*new, *(read for _game, read in self.corrections)]).items():
            match = self.matches.get(key) or name.player or (Role.GUEST if name.guest else Role.CHILD)
            if not isinstance(match, Player):
                plan.unknown[key] = name.text if fold(name.text) else "?", match
            elif match.pk in members:
                plan.known[key] = match
            else:
                raise Refused(_("Those players have just been merged."))
        for key, own in _own_games(new).items():
            stored = catalog.named(family, own.name)
            plan.kinds[key] = stored.id if stored and stored.own else None
        return plan

    def _still(self, plan: _Plan, family: Family) -> _Plan:
        if self._finished_before():
            raise _Overtaken
        if plan.holds_for == _state(family):
            return plan
        if (fresh := self._plan(family)) != plan:
            raise _Overtaken
        return fresh

    def _stage(self, plan: _Plan, family: Family, stage: Family) -> tuple[Import, dict[str, Player]]:
        added = dict(zip(plan.unknown, newcomers(family, plan.unknown.values()), strict=True))
        for player in added.values():
            player.family = stage
        with step():
            Player.objects.bulk_create(added.values())
            record = self.draft if self.draft.pk else Import.objects.create(family=stage, name=self.draft.name)
            writer = GameWriter(stage, mention(self.draft.author) if plan.new else None, staged=True)
        players, kinds = plan.known | added, {}
        for key, own in _own_games(plan.new).items():
            with step():
                kinds[key] = plan.kinds[key] or catalog.add(stage, own).id
        # A third of the time goes to preparing, outside the step.
        for batch in batches(plan.new, least=40, seconds=1.5 * STEP_SECONDS, progress=self.progress):
            rows = writer.prepare(_finished(game, players, kinds) for game in batch)
            with step():
                insert(Import.games.through, "import_id game_id", [(record.pk, pk) for pk in writer.write(rows)])
        return record, players

    def _show(self, record: Import, plan: _Plan, players: dict[str, Player], family: Family, stage: Family) -> Import:
        hidden.hand_over(stage, family, status=Status.FINISHED)
        if family is stage:
            family.is_hidden = False
            family.save(update_fields=["is_hidden"])
        catalog.forget()
        record.family, record.content, record.answers, record.finished_at = family, b"", {}, timezone.now()
        record.added, record.duplicates = len(plan.new), len(self.games) - len(plan.new)
        record.matches = {queries.alias(key): player.pk for key, player in players.items()}
        record.corrections = [_correct(game, read, players, record.author) for game, read in self.corrections]
        record.save()
        return record


def _state(family: Family) -> object:
    """Changes with anything that a plan rests on."""
    return revision(family.pk), list(family.players.order_by("pk").values_list("pk", "name"))


def _own_games(games: Sequence[ReadGame]) -> dict[str, Definition]:
    return {fold(game.own.name): game.own for game in reversed(games) if game.own}


def _finished(game: ReadGame, players: dict[str, Player], kinds: dict[str, str]) -> FinishedGame:
    return FinishedGame(
        kind=kinds[fold(game.own.name)] if game.own else game.kind,
        seats=_seats(game, players),
        played_on=game.day,
        year_only=game.when.year_only,
        rounds=[played.scores for played in game.rounds],
        contracts=[played.contract for played in game.rounds],
        outs=[played.out for played in game.rounds],
        totals=[seat.total for seat in game.seats],
        places=[seat.place for seat in game.seats],
        counts=[seat.counts for seat in game.seats],
        options=game.own.rules | game.options if game.own else game.options,  # ranked as the file was read
        short=game.short,
        with_hints=game.with_hints,
        with_stand_in=game.with_stand_in,
        occasion=game.occasion,
        notes=game.notes,
        record=game.record,
        source_key=game.source_key,
        public_id=game.public_id or uuid4(),
    )


def _seats(game: ReadGame, players: dict[str, Player]) -> list[Player | str]:
    seats: list[Player | str] = []
    names: dict[int, str] = {}
    for seat in game.seats:
        who = seat.bot_level or players[name_key(seat.name)]
        if not isinstance(who, str):
            if who.id in names:
                problem = _("%(one)s and %(other)s played in the same game, so they cannot both be %(player)s.")
                raise Refused(
                    located(problem % {"one": names[who.id], "other": seat.name, "player": who.name}, game.where)
                )
            names[who.id] = seat.name
        seats.append(who)
    return seats


def _correct(game: Game, read: ReadGame, players: dict[str, Player], by: Player | None) -> Json:
    """Make the game say what the file does, and return what it takes to undo that."""
    sheet, reason, amendments = lock(game), _("Imported again"), []
    marks = _marks(sheet, read, players)
    if any(sheet.cell(sheet.seats[seat], line).mark != mark for (seat, line), mark in marks.items()):
        amendments.append(corrections.correct_scores(game, marks, by=by, reason=reason))
    year_only = read.when.year_only
    same_year = game.played_on is not None and game.played_on.year == read.day.year
    if game.year_only != year_only or not (same_year if year_only else game.played_on == read.day):
        amendments.append(corrections.correct_date(game, read.day, year_only=year_only, by=by, reason=reason))
    Game.objects.filter(pk=game.pk).update(source_key=read.source_key)
    return {"game": game.pk, "source_key": game.source_key, "amendments": [amendment.pk for amendment in amendments]}


def _marks(sheet: ScoreSheet, read: ReadGame, players: dict[str, Player]) -> dict[tuple[int, Line], Mark]:
    free, marks = list(sheet.participants), dict[tuple[int, Line], Mark]()
    for column, (who, given) in enumerate(zip(_seats(read, players), read.seats, strict=True)):
        seat = next((seat for seat in free if who == (seat.bot_level or seat.player)), None)
        if seat is None:
            problem = _("%(name)s did not play in the game that this would correct.") % {"name": given.name}
            raise Refused(located(problem, read.where))
        free.remove(seat)
        marks[seat.seat, TOTAL], marks[seat.seat, PLACE] = Mark(given.total), Mark(given.place)
        for number, played in enumerate(read.rounds, 1):
            value = played.scores[column]
            marks[seat.seat, number] = ABSENT if value is None else Mark(value, went_out=played.out == column)
    return marks
