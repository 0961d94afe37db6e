// How the medal game's events are seen and heard on the table.

import { hover } from "../tables/js/flight.js";
import { celebrate, handOf } from "../tables/js/news.js";
import { buttonOf, byId, element } from "../tables/js/page.js";

const BACK = "medal-back";

const pileAt = (number) => byId(`pile-${number}`);
const topOf = (number) => buttonOf(pileAt(number));

export function announce({ what }) {
  if (what !== "medal") return;
  celebrate(30);
  hover(element("span", "medal"), byId("board"), 1500);
}

export function flightsOf({ what, seat, card, source, target }, isOwn) {
  if (["play", "fill", "free"].includes(what)) return isOwn ? [] : [[card, handOf(seat), topOf(target)]];
  if (what === "shift") return isOwn ? [] : [[card, pileAt(source), topOf(target)]];
  const drawn = { end: 3, medal: 7 }[what] ?? 0;
  return Array(drawn).fill([BACK, byId("stock"), handOf(seat)]);
}
