"""The medal game's screen: five piles round the stock."""

from collections.abc import Hashable, Sequence

from django.utils.translation import gettext_noop as _

from games.athlete.table import log
from games.athlete.table.hints import HINTS
from games.rules.athlete.cards import any_fits, fits, is_free
from games.rules.athlete.moves import Play
from games.rules.athlete.state import View
from games.rules.moves import Move
from games.tables.screen.facts import PublicFacts, ScreenFacts
from games.tables.screen.parts import Part, Parts, part, say, thickness
from games.tables.screen.screen import Screen, offers
from games.tables.storage.memory import Event
from games.tables.storage.setup import Occupant


class AthleteScreen(Screen):
    page = "athlete/table/page.html"
    blocks = "athlete/table/blocks.html"
    deals_again = False
    hints = HINTS
    events = log.EVENTS

    def board(self, public: PublicFacts) -> Parts:
        view: View = public.view
        return {
            "title": self.common("title", medals=view.options.medals, must_play=view.options.must_play),
            **{f"pile-{number}": part("athlete/table/pile.html", cards=pile) for number, pile in enumerate(view.piles)},
            "stock": part(
                "athlete/table/pile.html", is_stock=True, size=view.stock_size, depth=thickness(view.stock_size, 12)
            ),
        }

    def own_parts(self, scene: ScreenFacts) -> Parts:
        view: View = scene.view
        mine = scene.is_my_turn
        still_fits = mine and any_fits(view.hand, view.piles)
        return {
            "offers": offers(scene, _without_a_star(scene)) if mine else None,
            "prompt": _prompt(scene),
            "actions": self.actions(
                scene,
                has_medal=not view.hand,
                keeps_undo=not scene.lesson_step,
                may_end=not (scene.lesson_step or scene.puzzle),
                must_play=still_fits and view.options.must_play,
                can_go_on=still_fits or bool(view.free_plays),
                stars=tuple(star < view.free_plays for star in range(view.options.free_plays(view.turn))),
                stars_left=view.free_plays,
            )
            if mine
            else self.actions_while_waiting(scene),
        }

    def sentence(self, event: Event, occupants: Sequence[Occupant]) -> Hashable:
        if event.onto:
            return log.where_it_went(event, occupants[event.seat].name)
        return super().sentence(event, occupants)


def _without_a_star(scene: ScreenFacts) -> list[Move]:
    """The page lights up the free plays only once the star is tapped, and then it needs no list: any will do."""
    view: View = scene.view
    legal = scene.play.rules.offers(view)
    return [move for move in legal if not (isinstance(move, Play) and is_free(move.card, view.piles[move.pile]))]


def _prompt(scene: ScreenFacts) -> Part:
    view: View = scene.view
    if not scene.is_my_turn:
        return say(_("%(name)s is playing."), scene.occupants[view.turn].name)
    if not view.hand:
        return say(_("All cards played. Take your medal!"))
    if not all(view.piles):
        return say(_("A hole! Any card from your hand fits there."))
    if any(fits(card, pile[-1]) for card in view.hand for pile in view.piles):
        return say(_("Your turn! Tap a card, then a pile."))
    if scene.puzzle:
        return say(_("No card fits. Move cards between the piles, or undo."))
    if view.free_plays:
        return say(_("No card fits. Make a hole, or tap the star for a free play."))
    return say(_("Your turn!") if scene.lesson_step else _("No card fits. Make a hole, or end your turn."))
