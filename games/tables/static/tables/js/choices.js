// Asks which of several ways the player means, showing each as the meld that it would make.

import { answerTo, byId, element } from "./page.js";

// An option is { label, places }. Resolves to the chosen one, or to undefined. A single option needs no asking.
export async function choose(question, options) {
  if (options.length < 2) return options[0];
  const dialog = byId("choice");
  byId("choice-title").textContent = dialog.dataset[question];
  dialog.querySelector("form").replaceChildren(...options.map(buttonFor));
  return options[await answerTo(dialog)];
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
