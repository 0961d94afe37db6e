// The player's hand. The server says which cards are in it; their order, slots and the chosen one live on this device.

import { fitHand, watchTheScreen } from "./fit.js";
import { all, byId, element, isInPlay, isMyTurn, recall, remember, room, table } from "./page.js";

const MOST_DRAWN = 3; // more new cards than this are a new deal

// Each is { code, button, slot, chosen, leaving, lingers }, where slot is a number, or null for the hand itself.
// A card that lingers is in a slot but keeps its place in the hand, so that the others stay where the finger expects them.
export let cards = [];
let played = []; // [code, slot] of the cards that have left in this turn, for an undo to put back
let game, seat, round, sorting, current, wasMyTurn;
let turnsEnded = 0;

const storageKey = () => `hand-${room.dataset.table}-${seat}`;

export const chosen = () => cards.find((card) => card.chosen);
export const cardOf = (button) => cards.find((card) => card.button === button);
export const inSlot = (slot) => cards.filter((card) => card.slot === slot && !card.leaving);
const onShow = () => cards.filter((card) => (card.slot === null || card.lingers) && !card.leaving);

export function setUp(ofGame) {
  game = ofGame;
  byId("sort").addEventListener("click", () => {
    sorting = sorting === "suit" ? "rank" : "suit";
    remember("sorting", sorting);
    game.paint();
  });
  byId("hand").addEventListener("keydown", onKey);
  byId("hand").addEventListener("focusin", ({ target }) => makeCurrent(target));
  watchTheScreen();
}

// Match what the server dealt against the cards already here, so that they keep their places, and their focus.
export function receive() {
  const dealt = all(".card", byId("dealt"));
  if (seat !== table.status.seat) load();
  if (round !== table.status.round) for (const card of cards) card.slot = null;
  if (round !== table.status.round || !isMyTurn()) played = [];
  if (wasMyTurn && !isMyTurn()) turnsEnded++;
  [round, wasMyTurn] = [table.status.round, isMyTurn()];
  const staying = new Set();
  // Of two twins, the one that was played is the one to go.
  for (const card of [...cards].sort((a, b) => Number(a.leaving ?? false) - Number(b.leaving ?? false))) {
    const index = dealt.findIndex((button) => button.dataset.card === card.code);
    if (index < 0) continue;
    const [button] = dealt.splice(index, 1);
    card.button ??= button.cloneNode();
    staying.add(card);
  }
  if (dealt.length || staying.size < cards.length) for (const card of cards) card.button?.classList.remove("is-new");
  const added = dealt.map((button) => ({ code: button.dataset.card, button: button.cloneNode(), slot: null }));
  if (staying.size && added.length <= MOST_DRAWN) for (const card of added) card.button.classList.add("is-new");
  const gone = cards.filter((card) => !staying.has(card));
  if (gone.length) played.unshift(...gone.map(({ code, slot }) => [code, slot]));
  else added.forEach(putBack);
  cards = [...cards.filter((card) => staying.has(card)), ...added];
}

function putBack(card) {
  const index = played.findIndex(([code]) => code === card.code);
  if (index < 0) return;
  [[, card.slot]] = played.splice(index, 1);
  card.button.classList.remove("is-new");
}

function load() {
  seat = table.status.seat;
  const stored = seat === null ? null : recall(storageKey(), null);
  cards = (stored?.cards ?? []).map(([code, slot, chosen]) => ({ code, slot, chosen }));
  sorting = stored?.sorting ?? recall("sorting", "suit");
  round = stored?.round;
  played = stored?.played ?? [];
}

export function choose(card) {
  for (const each of cards) each.chosen = each === card;
}

// The finger has left the hand, so the cards may close ranks.
export function closeRanks() {
  for (const card of cards) card.lingers = false;
}

// Put the card where `other` is, by hand: from now on nothing sorts the cards.
export function placeAt(card, other) {
  card.slot = null;
  if (!other || other === card) return;
  const index = cards.indexOf(other);
  cards.splice(cards.indexOf(card), 1);
  cards.splice(index, 0, card);
  sorting = "hand";
}

export function pickUp(place) {
  choose(cardOf(place));
  return chosen()?.button;
}

// The chosen card is let go where no move takes it.
export function drop(place) {
  const [card, other] = [chosen(), cardOf(place)];
  if (!card || other === card) return;
  if (place.closest("#hand")) placeAt(card, other);
  choose(null);
}

// Hide the cards until the server has answered. If it refused, they come back.
export async function whileAway(leaving, answered) {
  for (const card of leaving) Object.assign(card, { leaving: true, chosen: false });
  game.paint();
  await answered;
  for (const card of leaving) card.leaving = false;
  game.paint();
}

// `spare` is how many cards the turn will add. When `arrangement` changes, the felt and the hand share the screen anew.
export function paint({ spare = 0, arrangement = "" } = {}) {
  if (sorting !== "hand") cards.sort((a, b) => game.sortKey(a.code, sorting) - game.sortKey(b.code, sorting));
  fill(onShow().map((card) => card.button));
  for (const { button, chosen, slot } of cards) {
    button.classList.toggle("is-chosen", Boolean(chosen));
    button.classList.toggle("is-slotted", slot !== null);
    button.setAttribute("aria-pressed", Boolean(chosen) || slot !== null);
  }
  fitHand(cards.length, spare, [seat, isInPlay(), turnsEnded, arrangement].join());
  const sort = byId("sort");
  sort.hidden = !cards.length;
  sort.setAttribute("aria-label", sorting === "suit" ? sort.dataset.byRank : sort.dataset.bySuit);
  if (seat === null) return;
  const stored = { cards: cards.map(({ code, slot, chosen }) => [code, slot, chosen]), sorting, round, played };
  remember(storageKey(), table.status.stage === "playing" ? stored : null);
}

export function pictureOf(button, standsFor) {
  const picture = element("span", "card", { card: button.dataset.card, ...(standsFor && { standsFor }) });
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", button.getAttribute("aria-label"));
  return picture;
}

// Back to where the keyboard last was in the hand, or on from there to a card that is in no slot.
export function focus() {
  const shown = onShow();
  const place = shown.findIndex((card) => card.button === current);
  const onward = [...shown.slice(place), ...shown.slice(0, place).reverse()];
  (onward.find((card) => card.slot === null) ?? onward[0])?.button.focus({ preventScroll: true });
}

// The hand is one stop for the Tab key.
function makeCurrent(button) {
  current = button;
  for (const card of cards) card.button.tabIndex = card.button === current ? 0 : -1;
}

// Show these cards, touching nothing if they are already there. One that goes leaves the focus to the next.
function fill(buttons) {
  const box = byId("hand");
  const before = [...box.children];
  box.style.setProperty("--cards", buttons.length || 1);
  if (before.length === buttons.length && before.every((button, index) => button === buttons[index])) return;
  const hadFocus = box.contains(document.activeElement);
  const successor = before.slice(before.indexOf(current)).find((button) => buttons.includes(button));
  box.replaceChildren(...buttons);
  makeCurrent(successor ?? buttons.at(before.length ? -1 : 0));
  if (hadFocus) current?.focus({ preventScroll: true });
}

function onKey(event) {
  const columns = Number(byId("hand").style.getPropertyValue("--columns"));
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -Infinity, End: Infinity }[event.key];
  const card = cardOf(event.target);
  if (!step || !card) return;
  event.preventDefault();
  const shown = onShow();
  const other = shown[Math.max(0, Math.min(shown.length - 1, shown.indexOf(card) + step))];
  if (!event.shiftKey) return other.button.focus();
  placeAt(card, other);
  game.paint();
}
