// The table of a game that has no script of its own: each move is a button, and a chosen card lights up its moves.

import * as hand from "./hand.js";
import { all, light } from "./page.js";
import { run } from "./room.js";

function paint() {
  hand.paint();
  const code = hand.chosen()?.code;
  light(code ? all("[data-details]").filter(({ dataset }) => JSON.parse(dataset.details).card === code) : []);
}

function sortKey(code, by) {
  const [, colour, face, mark] = code.match(/^([ROYGBP]?)(\d+|.)(.?)/);
  const [suit, rank] = [(colour || mark).charCodeAt(0), { A: 1, J: 11, Q: 12, K: 13 }[face] ?? Number(face)];
  return by === "suit" ? suit * 100 + rank : rank * 100 + suit;
}

const tap = (place) => hand.choose(hand.cardOf(place)?.chosen ? null : hand.cardOf(place));

run({ paint, tap, sortKey, pickUp: hand.pickUp, drop: hand.drop });
