// Questions about the move that a player is making. Each lasts only as long as the position that it was asked in.

import * as hand from "./hand.js";
import { answerTo, byId, element, table } from "./page.js";

let asked = null;

// Not the version, which a mere reaction raises. The hand tells this turn from the player's next.
function position() {
  const { stage, round, phase, turn, seat, here } = table.status;
  return JSON.stringify([stage, round, phase, turn, seat, here, table.offers, hand.cards.map(({ code }) => code).sort()]);
}

// Resolves to the value of the button that closed the dialog, or to "".
export function askInTurn(dialog) {
  asked = { dialog, position: position() };
  return answerTo(dialog);
}

export function dropStaleQuestion() {
  if (asked?.dialog.open && asked.position !== position()) asked.dialog.close("");
}

// Asks which of several ways the player means, showing each as the meld that it would make.
// An option is { label, places }. Resolves to the chosen one, or to undefined. A single option needs no asking.
export async function choose(question, options) {
  if (options.length < 2) return options[0];
  const dialog = byId("choice");
  byId("choice-title").textContent = dialog.dataset[question];
  dialog.querySelector("form").replaceChildren(...options.map(buttonFor));
  return options[await askInTurn(dialog)];
}

function buttonFor({ label, places }, index) {
  const cards = element("span", "cards cards--fan");
  cards.setAttribute("aria-hidden", true);
  for (const { code, standsFor, isNew } of places) {
    cards.append(element("span", isNew ? "card is-new" : "card", standsFor ? { card: code, standsFor } : { card: code }));
  }
  const button = Object.assign(element("button", "btn"), { value: index });
  button.append(cards, label);
  return button;
}
