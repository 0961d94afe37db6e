"""Changing a family's own game. Only a change between highest and lowest total touches a result."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from config.runtime.jobs.steps import Progress, batches, step
from games import catalog
from games.definition import Definition, Wins
from games.ledger import scoring
from games.ledger.models import Action, Amendment, Game, Participant, Status
from games.ledger.queries.games import sheets_of
from games.ledger.services.entries import mention
from games.own.models import OwnGame
from games.own.services import changed, claim_name

OPPOSITE: dict[str, str] = {Wins.HIGHEST: Wins.LOWEST, Wins.LOWEST: Wins.HIGHEST}


def question_about(own: OwnGame, new: Definition) -> str:
    """What to ask before the change is saved, if anything."""
    played = _games(own).filter(status=Status.FINISHED).count()
    if new.wins == own.wins or not (played or to_rank(own, new).exists()):
        return ""
    ranked = to_rank(own, new).filter(status=Status.FINISHED).count()
    told = [_("This changes how %(name)s is won.") % {"name": own.name}]
    if ranked:
        text = ngettext(
            "%(count)d finished game is ranked anew, and may get another winner.",
            "%(count)d finished games are ranked anew, and may get other winners.",
            ranked,
        )
        told.append(text % {"count": ranked})
    if kept := played - ranked:
        text = ngettext(
            "%(count)d game keeps its result, since its season is closed or it was scored in another way.",
            "%(count)d games keep their results, since their season is closed or they were scored in another way.",
            kept,
        )
        told.append(text % {"count": kept})
    return " ".join([*told, _("Save again to go ahead.")])


@catalog.remembering()
def change_game(own: OwnGame, new: Definition, *, by: Player | None, progress: Progress | None = None) -> None:
    """It goes in short steps, with the way of winning last: if it is cut off, saving again does the rest."""
    _save(own, replace(new, wins=own.wins, rounds=own.rounds, round_names=own.round_names, target=own.target))
    for batch in batches(list(to_rank(own, new).values_list("pk", flat=True)), least=10, progress=progress):
        _rank_anew(own, new, batch, by)
    _save(own, new)


def _games(own: OwnGame) -> QuerySet[Game]:
    return Game.objects.filter(family_id=own.family_id, kind=own.kind)


def to_rank(own: OwnGame, new: Definition) -> QuerySet[Game]:
    if new.wins == own.wins:
        return Game.objects.none()
    closed = own.family.seasons.exclude(closed_at=None).values_list("year", flat=True)
    games = _games(own).filter(options__wins=OPPOSITE.get(new.wins, ""))
    return games.exclude(played_on__year__in=list(closed))


@step()
def _rank_anew(own: OwnGame, new: Definition, ids: Sequence[int], by: Player | None) -> None:
    games, seats = list(to_rank(own, new).filter(pk__in=ids).select_for_update()), []
    for game in games:
        game.options["wins"], game.chosen_options = new.wins, {}
    for sheet in sheets_of(games):
        for seat, place in zip(sheet.participants, sheet.results.places, strict=True):
            seat.place = place
            seats.append(seat)
        vars(sheet.game).update(sheet.highlights._asdict())
    Participant.objects.bulk_update(seats, ["place"])
    Game.objects.bulk_update(games, ["options", "chosen_options", *scoring.Highlights._fields])
    author = mention(by)
    Amendment.objects.bulk_create(
        Amendment(game=game, action=Action.RANKED, author=author, before=game.facts, after=game.facts)
        for game in games
        if game.status != Status.OPEN
    )
    changed(own.family)


@step()
def _save(own: OwnGame, definition: Definition) -> None:
    claim_name(own.family, definition.name, own.kind)
    OwnGame.objects.filter(pk=own.pk).update(**definition.to_json())
    own.refresh_from_db()
    changed(own.family)
    unused = _games(own).filter(status=Status.OPEN).exclude(participants__scores__isnull=False)
    unused.update(options=definition.rules, chosen_options={})
    # What was the standard may now be a house rule, and the other way round.
    for options in list(_games(own).values_list("options", flat=True).distinct()):
        ruleset = scoring.ruleset(own.kind, 2, options)
        alike = _games(own).filter(**{f"options__{name}": value for name, value in options.items()})
        alike.exclude(ruleset=ruleset).update(ruleset=ruleset)
