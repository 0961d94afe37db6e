"""Backups and `.bgsplay` files from the BG Stats app. Both list players, games and plays, joined by ids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal

from django.utils.translation import gettext as _

from games.catalog import GameType
from games.definition import Wins
from games.ledger.sheets.reading.captions import Caption, date_for
from games.ledger.sheets.reading.cells import no_score, number
from games.ledger.sheets.reading.dates import cell_date, not_a_date
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.game_names import GameNames
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame, Round, Seat, agreed_rounds, ranking, ranking_with_winners
from games.ledger.sheets.reading.text import arithmetic, is_dash, name_key, tidy, tidy_note, whole_number
from games.rules.errors import Malformed
from games.rules.reading import Json, Node, parse_json

# Not translated: the name is what makes it the same guest in the next import.
ANONYMOUS = "Anonymous"


def games_from_plays(file: Node, interview: Interview) -> Iterator[ReadGame]:
    titles = {_id(game.get("id")): (_text(game, "name") or "?", _wins(game)) for game in file.get("games").items()}
    players, names, left_out = _players(file, interview), GameNames(interview), Counter[str]()
    for index, play in enumerate(file.get("plays").items()):
        title, wins = titles.get(_id(play.get("gameRefId", "")), ("?", ""))
        if (kind := names.of_play(title, wins=wins)) is None:
            continue
        if _flag(play, "ignored"):
            left_out[_("Plays that are ignored in BG Stats were skipped: %(count)d.")] += 1
            continue
        try:
            game = _game(play, kind, players, Place(path=f"plays[{index}]"), interview)
        except Unreadable:
            if not kind.own:
                raise
            # Among a hundred board games, one whose scores run to millions must not stop the rest.
            left_out[_("Plays that cannot be read were skipped: %(count)d.")] += 1
            continue
        if game:
            yield game
        else:
            left_out[_("Plays without two players or without a result were skipped: %(count)d.")] += 1
    names.report()
    for remark, count in left_out.items():
        interview.warn(remark, count=count)


def _game(play: Node, kind: GameType, players: dict[str, Seat], where: Place, interview: Interview) -> ReadGame | None:
    scores = listed.items() if (listed := play.optional("playerScores")) else []
    written = _text(play, "playDate") or _text(play, "playDateYmd")
    when = cell_date(written, interview.today)
    if written and when is None:
        raise not_a_date(written, where)
    where = Place(path=f"{where.path} ({written[:10]})") if written else where
    seats = _seats(scores, players)
    for seat, score in zip(seats, scores, strict=True):
        if not kind.scoring.by_places:
            seat.total = _total(_text(score, "score"), kind, seat.name, where, interview)
    _place(play, scores, seats, kind, where, interview)
    if len(seats) < 2 or all(seat.total is None and seat.place is None for seat in seats):
        return None
    game = ReadGame.of(kind, when or date_for(Caption(), Place(), interview), where, seats)
    game.notes = tidy_note(str(play.mapping().get("comments") or ""))
    game.source_key = f"bgstats:{uuid.lower()[:100]}" if (uuid := _text(play, "uuid")) else ""
    if (agreed := agreed_rounds(kind, interview.rules_for(kind.id))) and play.optional("scoresheet"):
        game.rounds = _rounds(play, scores, kind, agreed, game.totals)
    kind.importing.infer_house_rules(game, interview)
    return game


def _wins(game: Node) -> str:
    """How BG Stats has the game won. Players who win or lose together have no places."""
    if _flag(game, "cooperative") or "highestWins" not in game.mapping():
        return ""
    if _flag(game, "noPoints"):
        return Wins.PLACES.value
    return Wins.HIGHEST.value if _flag(game, "highestWins") else Wins.LOWEST.value


def _players(file: Node, interview: Interview) -> dict[str, Seat]:
    """By id. Namesakes are numbered in the order of the app's list, so that each keeps their own results."""
    scores = (play.mapping().get("playerScores") for play in file.get("plays").items())
    seats = (seat for listed in scores if isinstance(listed, list) for seat in listed if isinstance(seat, dict))
    playing = {str(seat.get("playerRefId")).removesuffix(".0") for seat in seats}
    players = {
        _id(node.get("id")): Seat(
            _text(node, "name") or ANONYMOUS, guest=_flag(node, "isAnonymous"), bot_level=_level(node)
        )
        for node in file.get("players").items()
        if _id(node.get("id")) in playing
    }
    taken, seen = {name_key(player.name) for player in players.values()}, Counter[str]()
    for player in players.values():
        name, key = player.name, name_key(player.name)
        seen[key] += 1
        if seen[key] > 1 and not player.guest:
            while name_key(f"{name} {seen[key]}") in taken:
                seen[key] += 1
            player.name = f"{name} {seen[key]}"
            remark = _("BG Stats has more than one %(name)s. One of them is called %(other)s here.")
            interview.warn(remark, name=excerpt(name), other=excerpt(player.name))
    return players


def _level(node: Node) -> str:
    return "normal" if _embedded(node, "metaData").get("isNpc") in (1, True) else ""


def _seats(scores: list[Node], players: dict[str, Seat]) -> list[Seat]:
    """BG Stats has one anonymous player for any number of seats. Here each is a guest with a number."""
    seats, taken = [], Counter[str]()
    for score in scores:
        reference = score.get("playerRefId")
        if (player := players.get(_id(reference))) is None:
            raise reference.wrong("the id of one of the file's players")
        name = (player.guest and _text(score, "anonymousName")) or player.name
        taken[name_key(name)] += 1
        name = f"{name} {count}" if (count := taken[name_key(name)]) > 1 else name
        seats.append(Seat(name, guest=player.guest, bot_level=player.bot_level or _level(score)))
    return seats


def _total(text: str, kind: GameType, name: str, where: Place, interview: Interview) -> int | None:
    if not text or is_dash(text):
        return None
    if (value := whole_number(text) or arithmetic(text)) is None:
        raise no_score(name, text, where)
    whole = int(Decimal(value).to_integral_value(ROUND_HALF_UP))
    if whole != value:
        interview.warn(_("%(name)s's “%(text)s” was rounded to %(score)d."), where, name=name, text=text, score=whole)
    return number(kind.importing.read_score(str(whole), name, where, interview))


def _place(
    play: Node, scores: list[Node], seats: list[Seat], kind: GameType, where: Place, interview: Interview
) -> None:
    """Give the seats bare places where the totals do not tell who won. A rank of 0 means that none was set."""
    totals = [seat.total for seat in seats]
    by_totals, won = ranking(kind, totals), [_flag(score, "winner") for score in scores]
    ranks = [whole_number(_text(score, "rank")) or 0 for score in scores]
    if None not in totals and any(totals):
        if not any(won) or won == [place == 1 for place in by_totals]:
            return
        if not _flag(play, "manualWinner") and not all(by_totals[seat] == 1 for seat in range(len(won)) if won[seat]):
            interview.warn(_("BG Stats names another winner than the scores do. The scores were followed."), where)
            return
    places: list[int | None] = [sorted(ranks).index(rank) + 1 for rank in ranks]
    if min(ranks, default=0) < 1 or (any(won) and won != [place == 1 for place in places]):
        places = ranking_with_winners(kind, totals, won) if any(won) else [None] * len(seats)
    for seat, place in zip(seats, places, strict=True):
        seat.place = place
        if not any(totals):  # a play that was never scored has zeros
            seat.total = None


def _rounds(
    play: Node, scores: list[Node], kind: GameType, agreed: Sequence[int], totals: list[int | None]
) -> list[Round]:
    """The rounds on the play's score sheet, if it has them all and they add up to the totals."""
    keys = [str(_embedded(score, "metaData").get("scoreUuid")) for score in scores]
    sheet, rows = Node(_embedded(play, "scoresheet"), "scoresheet"), []
    with suppress(Malformed):
        for group in (sheet.optional("groups") or sheet.get("rounds", [])).items():
            rows += [row.get("scores", {}) for row in group.get("rows", []).items()]
        points = [[whole_number(_text(row, key) or "0") for key in keys] for row in rows if row.mapping()]
        known = [tuple(score for score in row if score is not None and score >= 0) for row in points]
        whole = [len(row) for row in known] == [len(keys)] * len(agreed)
        if whole and [sum(column) for column in zip(*known, strict=True)] == totals:
            return [Round.of(kind, *played) for played in zip(agreed, known, strict=True)]
    return []


def _id(node: Node) -> str:
    return str(node.value).removesuffix(".0")


def _text(node: Node, key: str) -> str:
    value = node.mapping().get(key)
    return "" if value is None else tidy(str(value))


def _flag(node: Node, key: str) -> bool:
    return _text(node, key).lower() in ("true", "1")


def _embedded(node: Node, key: str) -> Json:
    """A field that holds an object, which the app may have written as a string of JSON."""
    if not (value := node.mapping().get(key)):
        return {}
    with suppress(Malformed):
        value = parse_json(value) if isinstance(value, str) else value
    return value if isinstance(value, dict) else {}
