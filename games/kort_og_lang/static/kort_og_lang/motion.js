// How kort og lang's events are seen and heard on the table.

import { spotOf } from "../tables/js/flight.js";
import { arrivals, celebrate, handOf, pickedUp } from "../tables/js/news.js";
import { all, byId } from "../tables/js/page.js";
import { play } from "../tables/js/sounds.js";
import { JOKER } from "./melds.js";

const discards = () => byId("discards").querySelector("[data-card], .card-slot");
const meldAt = (number) => document.querySelector(`[data-meld="${number}"]`);

export const turnedUp = () => [discards()];
export const played = () => Array(3).fill({ from: spotOf(discards()) });

export function announce({ what }) {
  if (what === "knock") play("knock");
  if (what === "out") celebrate(30);
}

export function flightsOf({ what, seat, card, target, onto }) {
  const laid = (to) => ({ card: to.dataset.card, from: handOf(seat), to });
  const added = () => all(`[data-meld="${target}"] [data-card="${card}"]`).slice(-1).map(laid);
  switch (what) {
    case "draw":
      return pickedUp(seat);
    case "take":
      return pickedUp(seat, { card, from: discards() });
    case "allow":
    case "buy":
      return pickedUp(target, { card, from: discards() });
    case "discard":
      return [{ card, from: handOf(seat), to: discards(), onto }];
    case "meld":
      return all(".card", byId(`melds-${seat}`)).map(laid);
    case "extra":
      return all(`[data-meld="${target}"] .card`).map(laid);
    case "layoff":
      return added();
    case "swap": {
      const [to = handOf(seat)] = arrivals(seat);
      return [...added(), { card: to.dataset.card ?? JOKER, from: meldAt(target), to }];
    }
    default:
      return [];
  }
}
