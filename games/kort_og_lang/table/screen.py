"""Kort og lang's screen: the stock and the discards, everyone's melds, and the player's own contract."""

from collections.abc import Hashable, Sequence

from django.utils.translation import gettext_noop as _

from games.bots.kort_og_lang.levels import contract_in_hand
from games.kort_og_lang.table import log
from games.kort_og_lang.table.hints import HINTS
from games.kort_og_lang.wording import ContractName
from games.rules.kort_og_lang.cards import RANK
from games.rules.kort_og_lang.drawing import allowable
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, Knock, LayDown
from games.rules.kort_og_lang.state import View
from games.tables.screen.facts import PublicFacts, ScreenFacts
from games.tables.screen.parts import Part, Parts, part, say, thickness
from games.tables.screen.screen import Screen, Standing, offers
from games.tables.storage.memory import Event
from games.tables.storage.setup import Occupant

HEAP = "kort_og_lang/table/heap.html"
ALL_AT_ONCE = _("All at once: lay down only to go out.")


class KortOgLangScreen(Screen):
    page = "kort_og_lang/table/page.html"
    blocks = "kort_og_lang/table/blocks.html"
    hints = HINTS
    events = log.EVENTS

    def board(self, public: PublicFacts) -> Parts:
        view: View = public.view
        down = {owner for owner, _meld in view.melds}
        return {
            "title": self.common("title", round=view.round, rules=view.options),
            **{f"melds-{who.number}": _melds(view, who) if who.number in down else None for who in public.occupants},
            "stock": part(HEAP, heap="stock", size=view.stock_size, depth=thickness(view.stock_size, 30)),
            "discards": part(HEAP, heap="discards", top=_top(view), under=range(_buried(view))),
            "terms": say(ALL_AT_ONCE) if view.contract.all_at_once and not down else None,
        }

    def own_parts(self, scene: ScreenFacts) -> Parts:
        view: View = scene.view
        mine, down = scene.is_my_turn, {owner for owner, _meld in view.melds}
        rules, is_down = view.options, view.seat in down
        collecting = scene.in_play and view.seat is not None and (not is_down or rules.extra_melds)
        melds = _found_melds(scene) if collecting and mine and view.phase == "act" else None
        knockers = _knockers_here(scene)
        return {
            "slots": _slots(view, is_down) if collecting else None,
            "offers": _offers(scene, [LayDown(view.turn, tuple(melds))] if melds else []) if mine else None,
            "prompt": _prompt(scene, knockers, is_down, bool(melds)),
            "actions": self.actions(
                scene,
                knockers=tuple(scene.occupants[seat] for seat in knockers),
                knocks_left=_knocks_left(view, knockers),
                is_buying=rules.knocking == "nearest",
                is_shared=len(scene.viewer.seats) > 1,
                may_pass=any(seat not in scene.flow.passed for seat in knockers)
                and not scene.lesson_step
                and not scene.viewer.seating.is_unhurried,
                asking=tuple(scene.occupants[seat] for seat in allowable(view)) if mine else (),
                has_melds=bool(melds or (scene.puzzle and collecting and mine)),
                is_down=is_down and bool(melds),
                keeps_undo=bool(scene.puzzle),
            ),
        }

    def tv_parts(self, public: PublicFacts) -> Parts:
        return super().tv_parts(public) | {"goal": part("kort_og_lang/tv_contract.html", terms=public.view.contract)}

    def seat_marks(self, view: View, seat: int) -> int:
        """The seat's place among those that have knocked."""
        return view.knocks.index(seat) + 1 if seat in view.knocks else 0

    def sentence(self, event: Event, occupants: Sequence[Occupant]) -> Hashable:
        if event.onto and event.what in log.TO_A_MELD:
            return log.where_it_went(event, occupants)
        return super().sentence(event, occupants)

    def round_numbers(self, view: View) -> Sequence[int]:
        return view.options.rounds

    def round_name(self, view: View, number: int) -> Hashable:
        return ContractName(number, view.options)

    def standing(self, view: View, standing: Standing) -> Standing:
        if view.phase not in ("deal", "over"):
            return standing
        seat = standing.who.number
        cost = {card: view.options.cost(card) for card in view.known[seat]}
        hand = tuple(sorted(view.known[seat], key=lambda card: (-cost[card], -RANK.get(card, 0), card)))
        costs = " + ".join(str(cost[card]) for card in hand) if len(hand) > 1 else ""
        laid = tuple((meld, view.options.wilds) for owner, meld in view.melds if owner == seat and not hand)
        scored = view.scores[-1][seat]
        return standing._replace(last_round=scored, hand=hand, costs=costs, points=view.counted[seat], laid=laid)


def _top(view: View) -> str:
    return view.discards[-1] if view.discards else ""


def _buried(view: View) -> int:
    """How many cards to draw under the top discard. There are five angles, and each card is to keep its own."""
    under = max(0, len(view.discards) - 1)
    return min(under, 5 + under % 5)


def _knockers_here(scene: ScreenFacts) -> list[int]:
    """The people at this device who may knock."""
    step = scene.lesson_step
    if not scene.in_play or (step and not isinstance(step.move, Knock)):
        return []
    mine = [seat for seat in scene.viewer.seats if not scene.flow.robots[seat]]
    return [seat for seat in scene.play.out_of_turn.seats(scene.view) if seat in mine] if mine else []


def _found_melds(scene: ScreenFacts) -> tuple[Meld, ...] | None:
    """Those that Lay down lays by itself. In a puzzle they are half the answer, so only a hint gives them."""
    if not scene.puzzle:
        return contract_in_hand(scene.view)
    told = scene.advice.first_move if scene.advice else None
    return told.melds if isinstance(told, LayDown) else None


def _melds(view: View, who: Occupant) -> Part:
    melds = tuple((number, meld) for number, (owner, meld) in enumerate(view.melds) if owner == who.number)
    return part("kort_og_lang/table/melds.html", who=who, melds=melds, wilds=view.options.wilds)


def _knocks_left(view: View, knockers: list[int]) -> int | None:
    limit = view.options.knock_limit
    return limit - view.granted[knockers[0]] if limit and len(knockers) == 1 else None


def _slots(view: View, is_down: bool) -> Part:
    """The contract's melds; after that, one of each kind where further melds may be laid."""
    rules, terms = view.options, view.contract
    sets, runs = ((rules.shortest("set"),), (rules.shortest("run"),)) if is_down else (terms.set_sizes, terms.run_sizes)
    return part(
        "kort_og_lang/table/slots.html",
        melds=(*(("set", size) for size in sets), *(("run", size) for size in runs)),
        is_extra=is_down,
        all_at_once=terms.all_at_once and not is_down,
        must_grow_to=terms.cards if not is_down and terms.deal + 1 < terms.cards > len(view.hand) + 1 else None,
    )


def _offers(scene: ScreenFacts, laying_down: list[LayDown]) -> Part:
    legal = (move for move in scene.play.rules.offers(scene.view) if not isinstance(move, Discard))  # any card may go
    return offers(scene, [*laying_down, *legal])


def _prompt(scene: ScreenFacts, knockers: list[int], is_down: bool, has_melds: bool) -> Part:
    view: View = scene.view
    name, top, is_buying = scene.occupants[view.turn].name, _top(view), view.options.knocking == "nearest"
    if not scene.is_my_turn:
        if any(seat not in scene.flow.passed for seat in knockers):
            return say(_("%(name)s is next. Do you want the %(card)s?"), name, top)
        if view.seat not in view.knocks:
            return say(_("%(name)s is playing."), name)
        if view.seat not in allowable(view):
            return say(_("%(name)s sits nearer, and buys before you."), scene.occupants[allowable(view)[0]].name)
        return say(
            _("It is yours unless %(name)s takes it.") if is_buying else _("You knocked. %(name)s decides."), name
        )
    if has_melds:
        return say(_("You can lay down a new meld.") if is_down else _("You have the contract!"))
    if scene.puzzle and not is_down:
        return say(_("Put the contract into the slots, and lay it down."))
    if view.phase == "act" and not is_down:
        return say(_("Tap a card, then the discard pile."))
    if view.phase == "act":
        return say(_("Add cards to the melds, then discard one."))
    if view.knocks:
        name, *others = (scene.occupants[seat].name for seat in allowable(view))
        if others:
            return say(_("Several players knocked for the %(card)s. You decide."), card=top)
        if is_buying:
            return say(_("%(name)s buys the %(card)s, unless you take it."), name, top)
        return say(_("%(name)s knocked for the %(card)s. You decide."), name, top)
    if scene.flow.draw_waiting:
        return say(_("One moment: the others may still knock."))
    may_take = top and view.knocking != "allowed"
    return say(_("Your turn! Draw, or take the discard.") if may_take else _("Now draw from the stock."))
