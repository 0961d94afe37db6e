"""What a file's games would mean for a family: which are new, and whose names they carry."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from django.db.models import QuerySet

from accounts.models import Family, Player
from accounts.names import fold
from games import catalog
from games.ledger.models import Game, Participant, Status
from games.ledger.rule_sets.queries import RuleSets
from games.ledger.sheets.models import Import
from games.ledger.sheets.reading import ReadGame
from games.ledger.sheets.reading.interview import Household, KnownRules
from games.ledger.sheets.reading.text import name_key


@dataclass
class Name:
    """A name in the file, and the player that it is taken for unless the user says otherwise."""

    text: str
    guest: bool
    player: Player | None
    games: int = 0


def past_imports(family: Family) -> QuerySet[Import]:
    return Import.objects.filter(family=family).exclude(finished_at=None).defer("content").order_by("-finished_at")


def household(family: Family | None) -> Household:
    """What helps to read the family's files: its names, own games and rule sets, and the layouts it confirmed."""
    kinds = [kind for kind, game in catalog.GAME_TYPES.items() if game.scoring.rule_set_form]
    offered = ((kind, each) for kind in kinds for each in RuleSets(family, kind).offered)
    rule_sets = [KnownRules(kind, each.key, each.name, each.options) for kind, each in offered]
    if family is None:
        return Household(rule_sets=rule_sets)
    layouts = past_imports(family).filter(undone_at=None).reverse().values_list("layout", flat=True)
    return Household(
        names=frozenset(map(fold, family.players.values_list("name", flat=True))),
        games=[game.own for game in catalog.of(family).values() if game.own],
        rule_sets=rule_sets,
        layout={key: role for layout in layouts for key, role in layout.items()},
    )


def stored_kinds(family: Family) -> dict[str, str]:
    """The ledger's `kind` for each of the family's games, by the folded `kind` of a game that was read."""
    return {fold(game.key): game.id for game in catalog.of(family).values()}


def new_games(family: Family | None, games: Sequence[ReadGame]) -> list[ReadGame]:
    """Those that the ledger lacks. It knows a game even corrected or voided, but not after its import is undone."""
    known: set[object] = set()
    if family:
        forgotten = Game.objects.filter(family=family, status=Status.VOIDED, imports__undone_at__isnull=False)
        for keys in Game.objects.filter(family=family).exclude(pk__in=forgotten).values_list("public_id", "source_key"):
            known.update(keys)
    new = []
    for game in games:
        if known.isdisjoint(filter(None, (game.public_id, game.source_key))):
            new.append(game)
            known.add(game.public_id or game.source_key)
    return new


def lookalikes(family: Family, new: Sequence[ReadGame], read: Sequence[ReadGame]) -> list[ReadGame]:
    """New games with the day and totals of one that reached the ledger another way, and may be the same."""
    if not new:
        return []
    days = min(game.day for game in new), max(game.day for game in new)
    seats = Participant.objects.filter(game__family=family, game__status=Status.FINISHED, game__played_on__range=days)
    totals = defaultdict(list)
    own = {game.source_key for game in read if game.source_key}
    for total, pk, key, kind, day in seats.values_list(
        "total", "game", "game__source_key", "game__kind", "game__played_on"
    ):
        if key not in own:
            totals[pk, kind, day].append(total)
    stored = {_outline(kind, day, scores) for (_, kind, day), scores in totals.items()}
    kinds = stored_kinds(family)
    return [
        game
        for game in (new if stored else ())
        if any(game.totals) and _outline(kinds.get(fold(game.kind), ""), game.day, game.totals) in stored
    ]


def _outline(kind: str, day: date | None, totals: Iterable[int | None]) -> tuple[object, ...]:
    return kind, day, *sorted(total for total in totals if total is not None)


def names_in(family: Family, games: Iterable[ReadGame]) -> dict[str, Name]:
    """Each person's name by its key. A name means a player called so, or else the one it was matched to before."""
    players = {player.pk: player for player in family.players.order_by("pk")}
    known = {
        key: players[pk]
        for matches in past_imports(family).filter(undone_at=None).reverse().values_list("matches", flat=True)
        for key, pk in matches.items()
        if pk in players
    }
    # Of two namesakes, a member goes before a guest or someone who has left.
    by_claim = sorted(players.values(), key=lambda player: (player.is_guest, bool(player.left_at), player.pk))
    known |= {alias(player.name): player for player in reversed(by_claim)}
    looking_alike = {fold(player.name): player for player in reversed(by_claim)}
    names: dict[str, Name] = {}
    for seat in (seat for game in games for seat in game.seats if not seat.bot_level):
        if (key := name_key(seat.name)) not in names:
            names[key] = Name(seat.name, seat.guest, known.get(alias(key)) or looking_alike.get(fold(seat.name)))
        names[key].games += 1
    return names


def alias(name: str) -> str:
    """Stands for a name in a remembered match, so that the name is not left behind when a player is anonymised."""
    return sha256(name_key(name).encode()).hexdigest()[:16]
