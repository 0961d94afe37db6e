// The round's contract, or further melds, as slots that the player fills in private. One slot at a time can be open for editing.

import * as hand from "../tables/js/hand.js";
import { all, element } from "../tables/js/page.js";
import { arrange } from "./melds.js";

let open = null;

export const slots = () => all(".slot");
export const numberOf = (place) => (place.closest(".slot") ? slots().indexOf(place.closest(".slot")) : null);
export const openSlot = () => open;

export function setOpen(number) {
  open = number;
}

export function put(card, number) {
  const wasGood = arrangementOf(number).ways.length > 0;
  Object.assign(card, { slot: number, chosen: false });
  if (!wasGood && arrangementOf(number).ways.length) open = null;
}

// For each slot, its kind and the ways to lay it down; or null if the slots do not yet hold a contract.
// Of further melds, any one will do.
export function finished() {
  const melds = slots().map((slot, number) => ({ kind: slot.dataset.kind, ways: arrangementOf(number).ways }));
  const good = melds.filter(({ ways }) => ways.length);
  const isEnough = good.length === melds.length || document.querySelector(".slots[data-extra]");
  const keepsTooMany = document.querySelector(".slots[data-all-at-once]") && hand.inSlot(null).length > 1;
  return good.length && isEnough && !keepsTooMany ? good : null;
}

export function paint() {
  const boxes = slots();
  if (open >= boxes.length) open = null;
  for (const card of hand.cards) {
    if (card.slot >= boxes.length) card.slot = null;
    card.button.inert = card.slot !== null && card.slot !== open;
    if (card.slot === null) delete card.button.dataset.standsFor;
  }
  boxes.forEach(paintSlot);
}

function arrangementOf(number) {
  const slot = slots()[number];
  return arrange(slot.dataset.kind, hand.inSlot(number).map((card) => card.code), Number(slot.dataset.size));
}

function paintSlot(slot, number) {
  const { places, ways, isWrong } = arrangementOf(number);
  const unplaced = hand.inSlot(number);
  const count = unplaced.length;
  const children = places.map(({ code, standsFor }) => {
    if (!code) return element("span", "slot__gap");
    const [{ button }] = unplaced.splice(unplaced.findIndex((card) => card.code === code), 1);
    if (standsFor) button.dataset.standsFor = standsFor;
    else delete button.dataset.standsFor;
    return button;
  });
  hand.fill(slot.querySelector(".slot__cards"), children);
  slot.classList.toggle("is-open", number === open);
  slot.classList.toggle("is-good", ways.length > 0);
  slot.classList.toggle("is-wrong", isWrong);
  slot.querySelector(".slot__toggle").setAttribute("aria-expanded", number === open);
  slot.querySelector(".slot__count").textContent = `${count}/${slot.dataset.size}`;
}
