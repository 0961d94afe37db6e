// The medal game's score pad: a tap gives a medal, or takes the last one back.

import { all, byId, origin, outbox, pad } from "../ledger/pad.js";
import { shieldTap } from "../ledger/taps.js";

function medalWinners() {
  const winners = byId("medals").dataset.winners.split(",");
  for (const { fields } of outbox.entries) winners[fields.number - 1] = fields.value;
  while (winners.length && !winners[winners.length - 1]) winners.pop();
  return winners;
}

function drawMedals() {
  if (!byId("medals")) return; // the game is over
  const winners = medalWinners();
  for (const button of all("[data-medal-to]")) {
    const won = winners.filter((seat) => seat === button.dataset.medalTo).length;
    button.querySelector("[data-shows]").textContent = won;
    button.classList.toggle("is-unsent", outbox.entries.some(({ fields }) => fields.value === button.dataset.medalTo));
    all(".medal", button).forEach((medal, index) => medal.classList.toggle("medal--unwon", index >= won));
  }
  if (byId("take-back")) byId("take-back").disabled = !winners.length;
}

function enterMedal(button, tap) {
  shieldTap(tap);
  const winners = medalWinners();
  const { medalTo, title = button.textContent } = button.dataset;
  const taken = { number: winners.length, value: "", seen: winners[winners.length - 1] };
  outbox.add({ ...origin, title, fields: medalTo ? { number: winners.length + 1, value: medalTo, seen: "" } : taken });
}

pad.addEventListener("click", (event) => {
  const button = event.target.closest("[data-medal-to], #take-back");
  if (button) enterMedal(button, event);
});
pad.addEventListener("draw", drawMedals);
drawMedals();
