"""Changing a family's own game. Only a change between highest and lowest total touches a result."""

from dataclasses import replace
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games import catalog
from games.definition import Definition, Wins
from games.ledger import scoring
from games.ledger.models import Action, Amendment, Game, Participant, Status
from games.ledger.queries.games import BATCH, sheets_of
from games.ledger.services.entries import mention
from games.own.models import OwnGame
from games.own.services import changed, claim_name

OPPOSITE: dict[str, str] = {Wins.HIGHEST: Wins.LOWEST, Wins.LOWEST: Wins.HIGHEST}


def question_about(own: OwnGame, new: Definition) -> str:
    """What to ask before the change is saved, if anything."""
    played = _games(own).filter(status=Status.FINISHED).count() if new.wins != own.wins else 0
    in_play = new.wins != own.wins and _to_rank(own, new).exists()
    if not (played or in_play):
        return ""
    ranked = _to_rank(own, new).filter(status=Status.FINISHED).count()
    told = [
        _("This changes how %(name)s is won.") % {"name": own.name},
        ranked
        and ngettext(
            "%(count)d finished game is ranked anew, and may get another winner.",
            "%(count)d finished games are ranked anew, and may get other winners.",
            ranked,
        )
        % {"count": ranked},
        played - ranked
        and ngettext(
            "%(count)d game keeps its result, since its season is closed or it was scored in another way.",
            "%(count)d games keep their results, since their season is closed or they were scored in another way.",
            played - ranked,
        )
        % {"count": played - ranked},
        _("Save again to go ahead."),
    ]
    return " ".join(sentence for sentence in told if isinstance(sentence, str))


@catalog.remembering()
def change_game(own: OwnGame, new: Definition, *, by: Player | None) -> None:
    """It goes in short steps, with the way of winning last: if it is cut off, saving again does the rest."""
    _save(own, replace(new, wins=own.wins, rounds=own.rounds, round_names=own.round_names, target=own.target))
    if new.wins != own.wins:
        ids = iter(_to_rank(own, new).values_list("pk", flat=True))
        while batch := list(islice(ids, BATCH)):
            _rank_anew(own, new, batch, by)
    _save(own, new)


def _games(own: OwnGame) -> QuerySet[Game]:
    return Game.objects.filter(family_id=own.family_id, kind=own.kind)


def _to_rank(own: OwnGame, new: Definition) -> QuerySet[Game]:
    closed = own.family.seasons.exclude(closed_at=None).values_list("year", flat=True)
    games = _games(own).filter(options__wins=OPPOSITE.get(new.wins, ""))
    return games.exclude(played_on__year__in=list(closed))


@transaction.atomic
def _rank_anew(own: OwnGame, new: Definition, ids: list[int], by: Player | None) -> None:
    games, seats = list(_to_rank(own, new).filter(pk__in=ids).select_for_update()), []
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


@transaction.atomic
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
