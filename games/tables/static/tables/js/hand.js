// The player's hand. The server says which cards are in it; their order, slots and the chosen one live on this device.

import { all, byId, recall, remember, room, table } from "./page.js";

const CROWDED = 15;
const MOST_DRAWN = 3; // more new cards than this are a new deal

// Each is { code, button, slot, chosen, leaving }, where slot is a number, or null for the hand itself.
export let cards = [];
let game, seat, round, sorting;

const storageKey = () => `hand-${room.dataset.table}-${seat}`;

export const chosen = () => cards.find((card) => card.chosen);
export const cardOf = (button) => cards.find((card) => card.button === button);
export const inSlot = (slot) => cards.filter((card) => card.slot === slot && !card.leaving);

export function setUp(played) {
  game = played;
  byId("sort").addEventListener("click", () => {
    sorting = sorting === "suit" ? "rank" : "suit";
    remember("sorting", sorting);
    game.paint();
  });
  byId("hand").addEventListener("keydown", onKey);
  addEventListener("resize", balanceRows);
}

// Match what the server dealt against the cards already here, so that they keep their places, and their focus.
export function receive() {
  const dealt = all(".card", byId("dealt"));
  if (seat !== table.status.seat) load();
  if (round !== table.status.round) for (const card of cards) card.slot = null;
  round = table.status.round;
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
  cards = [...cards.filter((card) => staying.has(card)), ...added];
}

function load() {
  seat = table.status.seat;
  const stored = seat === null ? null : recall(storageKey(), null);
  cards = (stored?.cards ?? []).map(([code, slot, chosen]) => ({ code, slot, chosen }));
  sorting = stored?.sorting ?? recall("sorting", "suit");
  round = stored?.round;
}

export function choose(card) {
  for (const each of cards) each.chosen = each === card;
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

export function paint() {
  if (sorting !== "hand") cards.sort((a, b) => game.sortKey(a.code, sorting) - game.sortKey(b.code, sorting));
  const loose = inSlot(null);
  fill(byId("hand"), loose.map((card) => card.button));
  for (const { button, chosen } of cards) {
    button.classList.toggle("is-chosen", Boolean(chosen));
    button.setAttribute("aria-pressed", Boolean(chosen));
  }
  room.toggleAttribute("data-crowded", loose.length >= CROWDED);
  balanceRows();
  const sort = byId("sort");
  sort.hidden = !cards.length;
  sort.setAttribute("aria-label", sorting === "suit" ? sort.dataset.byRank : sort.dataset.bySuit);
  if (seat === null) return;
  const stored = { cards: cards.map(({ code, slot, chosen }) => [code, slot, chosen]), sorting, round };
  remember(storageKey(), table.status.stage === "playing" ? stored : null);
}

// Eight cards lie as four and four, not as seven and one.
function balanceRows() {
  const { children, clientWidth, style } = byId("hand");
  if (!children.length) return;
  const { gridAutoColumns, paddingRight } = getComputedStyle(byId("hand"));
  const fit = Math.max(1, Math.floor((clientWidth - parseFloat(paddingRight)) / parseFloat(gridAutoColumns)));
  style.setProperty("--columns", Math.ceil(children.length / Math.ceil(children.length / fit)));
}

// Make these the container's children, touching nothing if they already are.
export function fill(container, children) {
  const current = [...container.children];
  if (current.length === children.length && current.every((child, index) => child === children[index])) return;
  const focused = document.activeElement;
  const place = current.indexOf(focused);
  container.replaceChildren(...children);
  if (place >= 0) (children.includes(focused) ? focused : children[Math.min(place, children.length - 1)])?.focus({ preventScroll: true });
}

function onKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  const card = cardOf(event.target);
  if (!step || !card) return;
  event.preventDefault();
  const loose = inSlot(null);
  const other = loose[Math.max(0, Math.min(loose.length - 1, loose.indexOf(card) + step))];
  if (!event.shiftKey) return other.button.focus();
  placeAt(card, other);
  game.paint();
}
