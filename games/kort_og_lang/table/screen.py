"""Kort og lang's screen: the stock and the discards, everyone's melds, and the player's own contract."""

from collections.abc import Sequence
from typing import ClassVar

from django.utils.translation import gettext_noop as _

from games.bots.kort_og_lang.levels import contract_in_hand
from games.kort_og_lang.table.hints import HINTS
from games.rules.kort_og_lang.cards import POINTS, RANK
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.kort_og_lang.moves import Discard, Knock, LayDown
from games.rules.kort_og_lang.state import View
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Part, Parts, part, say
from games.tables.screen.screen import Screen, Standing, offers
from games.tables.storage.setup import Occupant


class KortOgLangScreen(Screen):
    page = "kort_og_lang/table/page.html"
    blocks = "kort_og_lang/table/blocks.html"
    hints = HINTS
    events: ClassVar = {
        "draw": _("%(name)s drew a card."),
        "take": _("%(name)s took the %(card)s."),
        "meld": _("%(name)s laid down."),
        "layoff": _("%(name)s laid off the %(card)s."),
        "swap": _("%(name)s swapped the %(card)s for a joker."),
        "discard": _("%(name)s discarded the %(card)s."),
        "knock": _("%(name)s knocked."),
        "allow": _("%(name)s let %(other)s have the %(card)s."),
        "refuse": _("%(name)s refused the knock."),
        "out": _("%(name)s went out!"),
        "nobody_out": _("The stock ran out, so everyone counts."),
    }

    def own_parts(self, scene: ScreenFacts) -> Parts:
        view: View = scene.view
        mine, down = scene.is_my_turn, {owner for owner, _meld in view.melds}
        collecting = scene.in_play and view.seat is not None and view.seat not in down
        melds = contract_in_hand(view) if collecting and mine and view.phase == "act" else None
        knockers, rounds = _knockers_here(scene), view.options.rounds
        return {
            "title": self.common("title", round=view.round, played=rounds.index(view.round) + 1, rounds=rounds),
            **{f"melds-{who.number}": _melds(view, who) if who.number in down else None for who in scene.occupants},
            "stock": part("kort_og_lang/table/heap.html", heap="stock", size=view.stock_size),
            "discards": part("kort_og_lang/table/heap.html", heap="discards", top=_top(view)),
            "slots": _slots(view) if collecting else None,
            "offers": _offers(scene, [LayDown(view.turn, tuple(melds))] if melds else []) if mine else None,
            "prompt": _prompt(scene, knockers, collecting, bool(melds)),
            "actions": self.actions(
                scene,
                knockers=tuple(scene.occupants[seat] for seat in knockers),
                is_shared=len(scene.viewer.seats) > 1,
                may_pass=any(seat not in scene.flow.passed for seat in knockers) and not scene.lesson_step,
                asking=tuple(scene.occupants[seat] for seat in view.knocks) if mine else (),
                has_contract=bool(melds),
            ),
        }

    def seat_marks(self, view: View, seat: int) -> int:
        """The seat's place among those that have knocked."""
        return view.knocks.index(seat) + 1 if seat in view.knocks else 0

    def round_numbers(self, view: View) -> Sequence[int]:
        return view.options.rounds

    def standing(self, view: View, standing: Standing) -> Standing:
        if view.phase not in ("deal", "over"):
            return standing
        seat = standing.who.number
        cost = {card: POINTS.get(card, view.options.joker_points) for card in view.known[seat]}
        hand = tuple(sorted(view.known[seat], key=lambda card: (-cost[card], -RANK.get(card, 0), card)))
        costs = " + ".join(str(cost[card]) for card in hand) if len(hand) > 1 else ""
        return standing._replace(last_round=view.scores[-1][seat], hand=hand, costs=costs)


def _top(view: View) -> str:
    return view.discards[-1] if view.discards else ""


def _knockers_here(scene: ScreenFacts) -> list[int]:
    """The people at this device who may knock."""
    step = scene.lesson_step
    if not scene.in_play or (step and not isinstance(step.move, Knock)):
        return []
    mine = [seat for seat in scene.viewer.seats if not scene.flow.robots[seat]]
    return [seat for seat in scene.play.out_of_turn.seats(scene.view) if seat in mine] if mine else []


def _melds(view: View, who: Occupant) -> Part:
    melds = tuple((number, meld) for number, (owner, meld) in enumerate(view.melds) if owner == who.number)
    return part("kort_og_lang/table/melds.html", who=who, melds=melds)


def _slots(view: View) -> Part:
    sets, runs = CONTRACTS[view.round]
    kinds, all_at_once = ("set",) * sets + ("run",) * runs, view.round == ALL_AT_ONCE_ROUND
    return part("kort_og_lang/table/slots.html", kinds=kinds, wrap=view.options.wrap, all_at_once=all_at_once)


def _offers(scene: ScreenFacts, laying_down: list[LayDown]) -> Part:
    legal = (move for move in scene.play.rules.offers(scene.view) if not isinstance(move, Discard))  # any card may go
    return offers(scene, [*laying_down, *legal])


def _prompt(scene: ScreenFacts, knockers: list[int], collecting: bool, has_contract: bool) -> Part:
    view: View = scene.view
    name, top = scene.occupants[view.turn].name, _top(view)
    if not scene.is_my_turn:
        if any(seat not in scene.flow.passed for seat in knockers):
            return say(_("%(name)s is next. Do you want the %(card)s?"), name, top)
        return say(_("You knocked. %(name)s decides.") if view.seat in view.knocks else _("%(name)s is playing."), name)
    if has_contract:
        return say(_("You have the contract!"))
    if view.phase == "act" and collecting:
        return say(_("Tap a card, then the discard pile."))
    if view.phase == "act":
        return say(_("Add cards to the melds, then discard one."))
    if view.knocks:
        names = ", ".join(scene.occupants[seat].name for seat in view.knocks)
        return say(_("%(name)s knocked for the %(card)s. You decide."), names, top)
    if scene.flow.draw_waiting:
        return say(_("One moment: the others may still knock."))
    may_take = top and view.knocking != "allowed"
    return say(_("Your turn! Draw, or take the discard.") if may_take else _("Now draw from the stock."))
