// The round's contract, or further melds, as slots that the player fills in private.
// One slot at a time can be open. Its cards then show in the hand too, where a tap moves a card in or out.

import * as hand from "../tables/js/hand.js";
import { all, byId, element } from "../tables/js/page.js";
import { arrange } from "./melds.js";

let open = null;

export const slots = () => all(".slot");
export const numberOf = (place) => (place.closest(".slot") ? slots().indexOf(place.closest(".slot")) : null);
export const openSlot = () => open;
export const takes = (number, card) => !arrangementOf(number, card).isWrong;

// Where the card can be seen.
export const placeOf = (card) => (card.button.isConnected ? card.button : slots()[card.slot]);

export function setOpen(number) {
  open = number;
}

export function put(card, number) {
  const wasGood = isGood(number);
  Object.assign(card, { slot: number, chosen: false });
  if (number !== open || (!wasGood && isGood(number))) open = null;
}

// Fill the slots with melds that were found for the player, the longest of a kind in its longest slot. Returns their cards.
export function fillWith(melds) {
  const free = slots().sort((a, b) => b.dataset.size - a.dataset.size);
  const unused = [...hand.cards].sort((a, b) => Number(a.slot === null) - Number(b.slot === null));
  if (!byId("slots").querySelector("[data-extra]")) for (const card of unused) card.slot = null;
  return [...melds].sort((a, b) => b.cards.length - a.cards.length).flatMap(({ kind, cards }) => {
    const [slot] = free.splice(free.findIndex(({ dataset }) => dataset.kind === kind), 1);
    const taken = cards.flatMap((code) => unused.splice(unused.findIndex((card) => card.code === code), 1));
    return taken.map((card) => Object.assign(card, { slot: numberOf(slot) }));
  });
}

// For each slot, its kind, its cards and the ways to lay them down; or null if the slots do not yet hold a contract.
// Of further melds, any one will do.
export function finished() {
  const melds = slots().map(({ dataset }, number) => ({ kind: dataset.kind, cards: hand.inSlot(number), ways: arrangementOf(number).ways }));
  const good = melds.filter(({ ways }) => ways.length);
  const isEnough = good.length === melds.length || byId("slots").querySelector("[data-extra]");
  const keepsTooMany = byId("slots").querySelector("[data-all-at-once]") && hand.inSlot(null).length > 1;
  return good.length && isEnough && !keepsTooMany ? good : null;
}

// Whether the finished slots are these melds, in whatever order.
export function hold(melds) {
  const inWords = (groups) => groups.map((codes) => [...codes].sort().join()).sort().join(" ");
  const held = (finished() ?? []).map(({ cards }) => cards.map((card) => card.code));
  return inWords(held) === inWords(melds.map(({ cards }) => cards));
}

export function paint() {
  const boxes = slots();
  if (open >= boxes.length) open = null;
  for (const card of hand.cards) {
    if (card.slot >= boxes.length) card.slot = null;
    if (open !== null && card.slot === open) card.lingers = true;
  }
  boxes.forEach(paintSlot);
}

const isGood = (number) => arrangementOf(number).ways.length > 0;

function arrangementOf(number, ...more) {
  const { kind, size } = slots()[number].dataset;
  return arrange(kind, [...hand.inSlot(number), ...more].map((card) => card.code), Number(size));
}

function paintSlot(slot, number) {
  const { places, ways, isWrong } = arrangementOf(number);
  const [cards, box] = [hand.inSlot(number), slot.querySelector(".slot__cards")];
  const pictures = places.map(({ code, standsFor }) => {
    if (!code) return element("span", "slot__gap");
    return hand.pictureOf(cards.find((card) => card.code === code).button, standsFor);
  });
  const isSame = pictures.length === box.children.length && pictures.every((picture, index) => picture.isEqualNode(box.children[index]));
  if (!isSame) box.replaceChildren(...pictures);
  slot.style.setProperty("--size", slot.dataset.size);
  slot.classList.toggle("is-open", number === open);
  slot.classList.toggle("is-good", ways.length > 0);
  slot.classList.toggle("is-wrong", isWrong);
  slot.querySelector(".slot__toggle").setAttribute("aria-expanded", number === open);
  slot.querySelector(".slot__count").textContent = `${cards.length}/${slot.dataset.size}`;
}
