// How kort og lang's events are seen and heard on the table.

import { play } from "../tables/js/alerts.js";
import { celebrate, handOf } from "../tables/js/news.js";
import { all, byId } from "../tables/js/page.js";
import { JOKER } from "./melds.js";

const KNOCK = [[0, 0.09, 420, 110, 1], [0.17, 0.09, 380, 100, 1]];

const topOf = (name) => byId(name).querySelector("[data-card], .card-slot");
const meldAt = (number) => document.querySelector(`[data-meld="${number}"]`);

export function announce({ what }) {
  if (what === "knock") play(KNOCK);
  if (what === "out") celebrate(30);
}

export function flightsOf({ what, seat, card, target, amount }, isOwn) {
  if (isOwn && !["allow", "buy"].includes(what)) return [];
  const [stock, discards, player] = [byId("stock"), byId("discards"), handOf(seat)];
  switch (what) {
    case "draw":
      return [["back", stock, player]];
    case "take":
      return [[card, discards, player]];
    case "discard":
      return [[card, player, topOf("discards")]];
    case "allow":
    case "buy":
      return [[card, discards, handOf(target)], ...Array(amount).fill(["back", stock, handOf(target)])];
    case "meld":
      return all(".card", byId(`melds-${seat}`)).map((laid) => [laid.dataset.card, player, laid]);
    case "extra":
      return all(`[data-meld="${target}"] .card`).map((laid) => [laid.dataset.card, player, laid]);
    case "layoff":
      return [[card, player, meldAt(target)]];
    case "swap":
      return [[card, player, meldAt(target)], [JOKER, meldAt(target), player]];
    case "deal":
      return all(".place-at").map((place) => ["back", stock, place]);
    default:
      return [];
  }
}
