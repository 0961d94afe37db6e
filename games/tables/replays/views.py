from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render

from accounts.access import Access, FamilyRequest, allow, fetch
from games.bots.base import MissedChance
from games.bots.players import BOTS
from games.ledger.faces import Face, face_of
from games.ledger.models import Game, Status
from games.tables.replays.frames import Frame
from games.tables.replays.review import ask_for_review, chances_by_turn
from games.tables.replays.timeline import timeline_of


@allow(Access.GUEST)
def replay(request: FamilyRequest, game_id: int) -> HttpResponse:
    """The page does not wait for the coach: it asks for `missed` once it is shown."""
    game = _game_that_is_over(request, game_id)
    timeline = timeline_of(game)
    stops = {"turn": timeline.turn_stops(), "round": timeline.round_stops()}
    context = {"stops": stops, "has_coach": game.kind in BOTS, **_frame_context(request, game, chances={})}
    return render(request, "replays/replay.html", context)


@allow(Access.GUEST)
def frame(request: FamilyRequest, game_id: int) -> HttpResponse:
    """The position `at`, or with `step` that step of the way that was missed in its turn."""
    game = _game_that_is_over(request, game_id)
    return render(request, timeline_of(game).replay.template, _frame_context(request, game, chances_by_turn(game)))


@allow(Access.GUEST)
def missed(request: FamilyRequest, game_id: int) -> HttpResponse:
    """The review, or how far it has come. The first to ask sets it going."""
    game = _game_that_is_over(request, game_id)
    timeline = timeline_of(game)
    if game.kind in BOTS and not (review := ask_for_review(game)).is_done:
        progress = {"turn": timeline.turn_at(timeline.clamp(review.position)), "turns": len(timeline.turns)}
        return render(request, "replays/reviewing.html", {"game": game, "review": review, **progress})
    marks = [
        {"seat": chance.seat, "at": chance.start, "place": timeline.replay.place(timeline.round_at(chance.start), turn)}
        for turn, chance in chances_by_turn(game).items()
    ]
    by_person = [
        (person, [mark for mark in marks if mark["seat"] == seat]) for seat, person in enumerate(_people(game))
    ]
    return render(request, "replays/missed.html", {"timeline": timeline, "marks": marks, "by_person": by_person})


@allow(Access.GUEST)
def download(request: FamilyRequest, game_id: int) -> JsonResponse:
    game = _game_that_is_over(request, game_id)
    people, levels = _people(game), dict(game.participants.values_list("seat", "bot_level"))
    # With the last three keys, an import knows the game again and makes no players of the computers.
    record = game.record.data | {
        "players": [person.name for person in people],
        "computers": [levels.get(seat) or None for seat in range(len(people))],
        "id": game.public_id,
        "date": game.played_on,
    }
    name = f"{game.kind}-{game.played_on or 'undated'}-{game.pk}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return JsonResponse(record, json_dumps_params={"ensure_ascii": False}, headers=headers)


def _game_that_is_over(request: FamilyRequest, game_id: int) -> Game:
    """A record holds every shuffle, so it is secret while the game is open."""
    game = fetch(request, Game, pk=game_id, record__isnull=False)
    if game.status == Status.OPEN:
        raise Http404
    return game


def _people(game: Game) -> list[Face]:
    """A record names seats. Those who sat in them are shown by the names they have today."""
    players = {each.seat: each.player for each in game.participants.select_related("player")}
    return [face_of(seat, players.get(seat)) for seat in range(len(timeline_of(game).record.players))]


def _frame_context(request: FamilyRequest, game: Game, chances: dict[int, MissedChance]) -> dict[str, object]:
    timeline, people = timeline_of(game), _people(game)
    position = timeline.clamp(_number(request, "at") or 0)
    context: dict[str, object] = {"game": game, "frame": Frame.at(timeline, position, people)}
    turn, round = timeline.turn_at(position), timeline.round_at(position)
    context |= {"timeline": timeline, "position": position, "turn": turn, "round": round}
    context["round_name"] = game.scoring.round_name(game.options, round)
    if chance := chances.get(turn):
        context |= {"chance": chance, "missed_by": people[chance.seat]}
        if (step := _number(request, "step")) is not None:
            way = Frame.way(timeline, chance, people)
            step = min(step, len(way) - 1)
            context |= {"frame": way[step], "way": way[1:], "step": step}
    return context


def _number(request: FamilyRequest, name: str) -> int | None:
    try:
        return max(int(request.GET[name]), 0)
    except (KeyError, ValueError):
        return None
