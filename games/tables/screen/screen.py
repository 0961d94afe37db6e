"""How a game's table is drawn. As it stands, `Screen` draws any game whose view has `seat`, `hand` and `hand_sizes`."""

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from html import escape
from itertools import takewhile
from typing import Any, ClassVar, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop as _

from games import catalog
from games.ledger.scoring import rank
from games.rules.cards import Cards
from games.rules.moves import Move
from games.tables.models import Pace, Stage
from games.tables.screen import meanwhile
from games.tables.screen.coaching import Hints
from games.tables.screen.facts import PublicFacts, ScreenFacts
from games.tables.screen.parts import Part, Parts, Phrase, as_text, card_pictures, draw, hand, in_template, part, say
from games.tables.screen.puzzle import puzzle_parts
from games.tables.services.waiting import REACTIONS
from games.tables.sessions.rights import ScreenRights
from games.tables.storage.memory import Event
from games.tables.storage.setup import Occupant
from games.tables.unattended.duties import stand_in_at, wait_for_deal

PAUSED = "tables/parts/paused.html"
AFTERWARDS = "tables/parts/afterwards.html"
MOST_IN_A_FAN = 12  # seats.css knows where to put so many
EVENTS = {
    "deal": _("The cards are dealt."),
    "shuffle": _("The played cards are shuffled into a new stock."),
    "undo": _("%(name)s undid a step."),
    "restart": _("%(name)s started again."),
    "stand_in": _("The computer now plays for %(name)s."),
    "nudge": _("%(name)s nudged %(other)s."),
    "reminder": _("The computer will soon play for %(name)s."),
    "back": _("%(name)s is back."),
    "shares": _("%(name)s now plays on someone else's device."),
    "own_device": _("%(name)s now plays on their own device."),
    "hints_on": _("%(name)s may now ask for hints."),
    "hints_off": _("%(name)s gets no more hints."),
}


class Standing(NamedTuple):
    who: Occupant
    place: int | None  # an abandoned game gives none
    total: int
    last_round: int | None = None
    hand: Cards = ()
    costs: str = ""  # how the hand adds up to its `points`
    points: int | None = None  # the last round's, before any handicap
    laid: Hashable = None  # what the seat that went out has on the table, for the block `laid`


class Screen:
    page = "tables/room.html"
    blocks = ""  # a template that extends `common`, and fills the blocks of those in tables/parts/
    events: ClassVar[Mapping[str, str]] = {}  # the log's messages: %(name)s, %(card)s, and %(other)s for a target seat
    buttons: ClassVar[Mapping[str, str]] = {}  # for each kind of move, with its %(card)s and %(other)s fields
    hints: Hints | None = None
    deals_again = True  # the game pauses between its rounds for a new deal

    def board(self, public: PublicFacts) -> Parts:
        """The title and what lies on the table, which are the same on every screen."""
        return {
            "title": self.common("title", name=catalog.name(public.kind)),
            "face_up": (card_pictures, {"codes": self.face_up(public.view)}),
        }

    def own_parts(self, scene: ScreenFacts) -> Parts:
        """The prompt and actions of a round in play, and whatever else differs between screens."""
        moves = scene.play.rules.offers(scene.view) if scene.in_play else []
        in_turn = scene.occupants[scene.view.turn].name
        return {
            "prompt": say(_("Your turn!")) if scene.is_my_turn else say(_("%(name)s is playing."), in_turn),
            "actions": self.actions(scene, moves=tuple(map(self._button, moves))),
        }

    def tv_parts(self, public: PublicFacts) -> Parts:
        """What only a big screen has room for. A game may add a picture of the round's `goal`."""
        standings = _ranked(public, gives_places=any(public.view.totals))
        return {"standings": self.common("standings", standings=standings)}

    def face_up(self, view: Any) -> Cards:
        """The cards that lie on the table, for a game without a board of its own."""
        return ()

    def seat_marks(self, view: Any, seat: int) -> Hashable:
        """What else the game shows at a seat, as `marks` in the block `seat_score`."""
        return None

    def sentence(self, event: Event, occupants: Sequence[Occupant]) -> Hashable:
        """The log's line. `str()` puts it into the active language."""
        name = occupants[event.seat].name
        if event.what in REACTIONS:
            emoji, words = REACTIONS[event.what]
            return Phrase(f"%(name)s: {emoji} %(other)s", name, other=words)
        plain = _("%(name)s played the %(card)s.") if event.card else _("%(name)s made a move.")
        message = self.events.get(event.what) or EVENTS.get(event.what, plain)
        return Phrase(message, name, event.card, other=occupants[event.target].name if "%(other)s" in message else "")

    def round_numbers(self, view: Any) -> Sequence[int]:
        """What the score sheet calls the rounds."""
        return range(1, len(view.scores) + 1)

    def round_name(self, view: Any, number: int) -> Hashable:
        """What the score sheet says under a round's number. `str()` puts it into the active language."""
        return None

    def standing(self, view: Any, standing: Standing) -> Standing:
        """A line of the summary, with whatever the game has to add."""
        return standing

    def public_parts(self, public: PublicFacts) -> Parts:
        view = public.view
        played = zip(self.round_numbers(view), view.scores, strict=False)
        points = public.flow.points or view.scores
        rounds = [
            (number, self.round_name(view, number), tuple(zip(before, scores, strict=True)))
            for (number, scores), before in zip(played, points, strict=False)
        ]
        return {
            **self.board(public),
            **{f"seat-{who.number}": self._seat(public, who) for who in public.occupants},
            "summary": None if public.in_play else self._summary(public),
            "sheet": (self._draw_sheet, {"occupants": public.occupants, "rounds": rounds, "totals": view.totals}),
        }

    def parts(self, scene: ScreenFacts) -> Parts:
        """The rest of one screen. Where the table has something to say, it takes the place of the game's own."""
        view, viewer, is_playing = scene.view, scene.viewer, scene.stage == Stage.PLAYING
        return {
            **self.own_parts(scene),
            "dealt": hand(view.hand) if scene.in_play and view.hand else None,
            "sharing": _sharing(scene) if len(viewer.seats) > 1 and scene.in_play else None,
            "coach": self._coach(scene) if is_playing else None,
            "menu": _menu(scene) if is_playing and not viewer.is_tv else None,
            "gain": _gain(scene),
            **meanwhile.parts(scene),
            **(self.tv_parts(scene.public) if viewer.is_tv else {}),
            **_pause(scene),
            **(puzzle_parts(scene) if scene.puzzle else {}),
        }

    def common(self, name: str, /, **values: Hashable) -> Part:
        """One of the parts that every table has, with the game's blocks in it."""
        values["template"], values["blocks"] = f"tables/parts/{name}.html", self.blocks
        return in_template, values

    def actions(self, scene: ScreenFacts, **values: Hashable) -> Part:
        can_undo = scene.is_my_turn and bool(scene.flow.undo_steps)
        return self.common(
            "actions", can_undo=can_undo, hint=scene.next_hint, meanwhile=meanwhile.buttons(scene), **values
        )

    def actions_while_waiting(self, scene: ScreenFacts) -> Part | None:
        """For a game that has no buttons of its own out of turn."""
        return self.actions(scene) if meanwhile.buttons(scene) else None

    def _seat(self, public: PublicFacts, who: Occupant) -> Part:
        view, seat = public.view, who.number
        return _draw_seat, {
            "who": who,
            "cards": view.hand_sizes[seat],
            "in_turn": public.in_play and view.turn == seat,
            "is_connected": public.present is None or seat in public.present or who.player_id is None,
            "is_robot": bool(public.flow.robots[seat]),
            "score": self.common(
                "seat_score",
                total=view.totals[seat],
                is_ready=seat in public.flow.ready,
                marks=self.seat_marks(view, seat),
            ),
        }

    def _draw_sheet(
        self, rounds: Iterable[tuple[int, Hashable, Hashable]], language: str, **rest: Hashable
    ) -> SafeString:
        """Row by row, so that only the newest is new."""
        rows = (self.common("sheet_row", number=number, name=name, row=row) for number, name, row in rounds)
        return draw(self.common("sheet", rows=tuple(draw(row, language) for row in rows), **rest), language)

    def _button(self, move: Move) -> tuple[Phrase, str, str]:
        details = move.details()
        other = " ".join(str(value) for field, value in details.items() if field not in ("seat", "card"))
        message = self.buttons.get(move.name, "%(name)s %(card)s %(other)s")
        return Phrase(message, move.name, details.get("card", ""), other=other), move.name, json.dumps(details)

    def _coach(self, scene: ScreenFacts) -> Part | None:
        if scene.advice:
            return self.common("coach", goal=scene.advice.goal, directions=scene.advice.directions)
        if lesson := scene.lesson:
            done = min(scene.flow.moves, len(lesson.steps))
            return self.common("coach", text=lesson.text_at(done), done=done, steps=len(lesson.steps))
        return None

    def _summary(self, public: PublicFacts) -> Part:
        view, is_abandoned = public.view, public.stage == Stage.ABANDONED
        standings = tuple(self.standing(view, each) for each in _ranked(public))
        return self.common(
            "summary",
            standings=standings,
            winners=tuple(each.who for each in standings if each.place == 1 and public.stage == Stage.FINISHED),
            out=next((each.who for each in standings if each.laid), None),
            is_short=public.stage == Stage.FINISHED and view.phase != "over",
            is_abandoned=is_abandoned,
            round=self.round_numbers(view)[len(view.scores) - 1] if view.scores else 0,
        )


def offers(scene: ScreenFacts, moves: Iterable[Move]) -> Part:
    """The moves that the page may light up, and the one that a lesson or a hint points at."""
    pointed = scene.advice.first_move if scene.advice else None
    times = 1
    if scene.lesson and (step := scene.lesson_step):
        ahead = scene.lesson.steps[scene.flow.moves :]
        times = len(list(takewhile(lambda each: each.move == step.move, ahead)))  # a repeated move is one gesture
        pointed = step.move if step.move.seat == scene.view.seat else None
        moves = [pointed] if pointed else []
    data = {"moves": [_brief(move) for move in moves], "pointed": _brief(pointed) if pointed else None}
    return as_text, {"data": data | {"times": times} if times > 1 else data}


def _ranked(public: PublicFacts, *, gives_places: bool = True) -> tuple[Standing, ...]:
    """Best first."""
    totals, counts = public.view.totals, gives_places and public.stage != Stage.ABANDONED
    places = rank([each if counts else None for each in totals], lowest_wins=public.play.rules.lowest_wins)
    return tuple(sorted(map(Standing, public.occupants, places, totals), key=lambda each: each.place or 0))


def _brief(move: Move) -> list[object]:
    """The move's name and fields, without the seat: `["play", "Y5", 0]`."""
    return [move.name, *list(move.details().values())[1:]]


def _draw_seat(
    who: Occupant, cards: int, in_turn: bool, is_connected: bool, is_robot: bool, score: Part, language: str
) -> SafeString:
    """A seat changes at every move, but its pieces come again and again."""
    face = in_template("tables/parts/seat_face.html", language, who=who, is_connected=is_connected, is_robot=is_robot)
    fan = in_template("tables/parts/seat_cards.html", language, cards=cards, backs=range(min(cards, MOST_IN_A_FAN)))
    return SafeString(
        f'<div class="seat{" is-turn" * in_turn}{"" if is_connected else " is-away"}">'
        f'<span class="seat__face">{face}{fan}</span> '
        f'<span class="seat__plate"><b class="seat__name">{escape(who.name)}</b> {draw(score, language)}</span></div>'
    )


def _menu(scene: ScreenFacts) -> Part:
    return _draw_menu, {
        "table_id": scene.table_id,
        "kind": scene.kind,
        "viewer": scene.viewer,
        "is_locked": scene.viewer.actor.is_locked,
        "robots": scene.flow.robots,
        "has_scores": bool(scene.view.scores),
        "is_timed": bool(stand_in_at(scene.viewer.seating, scene.flow)),
    }


def _draw_menu(
    table_id: int,
    kind: str,
    viewer: ScreenRights,
    robots: Sequence[str],
    has_scores: bool,
    is_timed: bool,
    language: str,
    **_when: bool,
) -> SafeString:
    """The viewer's rights are worked out only when they may have changed, as when a shared device locks."""
    side, is_host = catalog.table(kind), viewer.is_host
    return in_template(
        "tables/parts/menu.html",
        language,
        table_id=table_id,
        family=viewer.actor.family.name,
        seating=viewer.seating,
        people=tuple(seat for seat, level in enumerate(robots) if not level),
        mine=viewer.seats,
        fetchable=viewer.fetchable,
        returnable=viewer.returnable,
        may_leave=viewer.own_seat is not None and not viewer.actor.is_member and viewer.seating.stand_ins,
        is_host=is_host,
        paces=Pace if side.play.computer_players and (viewer.seats or is_host) else None,
        has_hints=side.screen.hints is not None,
        has_scores=has_scores,
        is_timed=is_timed,
        wait_for_deal=side.screen.deals_again and wait_for_deal(viewer.seating),
        may_stop=viewer.may_stop(has_scores),
    )


def _sharing(scene: ScreenFacts) -> Part:
    shown = scene.view.seat
    return part(
        "tables/parts/sharing.html",
        sharers=tuple(scene.occupants[seat] for seat in scene.viewer.seats),
        shown=None if shown is None else scene.occupants[shown],
        turn=scene.view.turn if scene.turn_is_here else None,
    )


def _afterwards(scene: ScreenFacts) -> Part:
    seating = scene.viewer.seating
    return part(
        AFTERWARDS,
        table_id=scene.table_id,
        game_id=seating.game_id,
        rematch_id=seating.rematch_id,
        occasion=seating.occasion,
        occasion_url=seating.occasion_url,
        is_finished=scene.stage == Stage.FINISHED,
        is_lesson=seating.is_lesson,
        is_member=scene.viewer.actor.is_member,
    )


def _gain(scene: ScreenFacts) -> Part | None:
    """The seasons lie above the tables, so the page asks them itself what the game gave."""
    viewer = scene.viewer
    if scene.stage != Stage.FINISHED or viewer.seating.game_id is None or viewer.is_tv or not viewer.actor.is_member:
        return None
    return part("tables/parts/gain.html", game_id=viewer.seating.game_id)


def _pause(scene: ScreenFacts) -> Parts:
    """What to say and offer when the person at this screen cannot simply play."""
    viewer, flow, turn = scene.viewer, scene.flow, scene.view.turn
    if scene.stage != Stage.PLAYING:
        over = _("The game is over.") if scene.stage == Stage.FINISHED else _("This game was abandoned.")
        return {"prompt": say(over), "actions": None if viewer.is_tv else _afterwards(scene)}
    if not viewer.seats and not viewer.is_tv and viewer.own_seat is not None:
        return {
            "prompt": say(_("Your cards are on another device.")),
            "actions": part("tables/parts/fetch_seat.html", who=scene.occupants[viewer.own_seat]),
        }
    stood_in = tuple(scene.occupants[seat] for seat in viewer.seats if flow.robots[seat])
    if stood_in and (len(stood_in) == len(viewer.seats) or any(who.number == scene.view.seat for who in stood_in)):
        return {"prompt": say(_("The computer is playing for you.")), "actions": part(PAUSED, stood_in=stood_in)}
    if not scene.in_play:
        ready = all(seat in flow.ready for seat in viewer.seats)
        may_deal = ready and (viewer.is_host or bool(viewer.seats))
        return {
            "prompt": say(_("Waiting for the others…") if ready and viewer.seats else _("The round is over.")),
            "actions": None if viewer.is_tv else part(PAUSED, is_awaited=not ready, may_deal=may_deal),
        }
    if scene.turn_is_here and not scene.is_my_turn:
        return {"prompt": say(_("Pass the device to %(name)s."), scene.occupants[turn].name)}
    if not viewer.seats and not viewer.is_tv:
        return {"actions": part(PAUSED, is_watching=True, occasion=viewer.seating.occasion)}
    return {}
