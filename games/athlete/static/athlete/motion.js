// How the medal game's events are seen and heard on the table.

import { hover, spotOf } from "../tables/js/flight.js";
import { celebrate, fromStock, handOf, pickedUp } from "../tables/js/news.js";
import { all, byId, element } from "../tables/js/page.js";

const MOST_IN_FLIGHT = 4; // a pile shows five cards, and one of them stays

const piles = () => all(".pile");
const cardsOf = (pile) => all(".card", pile);
const topOf = (pile) => cardsOf(pile).at(-1) ?? pile;

export const survey = () => ({ holes: piles().filter((pile) => !cardsOf(pile).length) });
export const turnedUp = () => piles().map(topOf);
export const played = () => turnedUp().map((top) => ({ from: spotOf(top) }));

export function announce({ what }) {
  if (what !== "medal") return;
  celebrate(30);
  hover(element("span", "medal"), byId("board"), 1500);
}

// A pile shows the card beneath by itself. Only a hole has to be put back until the card lands.
const landing = (to, from) => ({ card: to.dataset.card, from, to, onto: to.previousElementSibling ? undefined : "" });

export function flightsOf({ what, seat, card, source, target, amount }, { holes }) {
  const [left, reached] = [source, target].map((number) => byId(`pile-${number}`));
  switch (what) {
    case "play":
    case "fill":
    case "free":
      return all(`[data-card="${card}"]`, reached).map((to) => landing(to, handOf(seat)));
    case "shift":
      return cardsOf(reached).slice(-Math.min(amount || 1, MOST_IN_FLIGHT)).map((to) => landing(to, topOf(left)));
    case "end":
    case "medal":
      return [...holes.flatMap(cardsOf).map((to) => ({ ...fromStock(to), onto: "" })), ...pickedUp(seat)];
    default:
      return [];
  }
}
