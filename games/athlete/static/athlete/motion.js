// How the medal game's events are seen and heard on the table.

import { hover, spotOf } from "../tables/js/flight.js";
import { celebrate, fromStock, handOf, pickedUp } from "../tables/js/news.js";
import { all, byId, element } from "../tables/js/page.js";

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

// Where the piles are fanned out, the card beneath is in sight as it is.
function onPile(number, onto) {
  const to = topOf(byId(`pile-${number}`));
  return { card: to.dataset.card, to, onto: to.previousElementSibling?.offsetParent ? undefined : onto };
}

export function flightsOf({ what, seat, source, target, onto }, { holes }) {
  switch (what) {
    case "play":
    case "fill":
    case "free":
      return [{ ...onPile(target, onto), from: handOf(seat) }];
    case "shift":
      return [{ ...onPile(target, onto), from: byId(`pile-${source}`).querySelector(".card:last-child, .card-slot") }];
    case "end":
    case "medal":
      return [...holes.flatMap(cardsOf).map((card) => ({ ...fromStock(card), onto: "" })), ...pickedUp(seat)];
    default:
      return [];
  }
}
