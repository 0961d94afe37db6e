// Kort og lang on the page: drawing, filling slots, laying down and off, swapping and discarding.

import { fly } from "../tables/js/flight.js";
import * as hand from "../tables/js/hand.js";
import { idle, isIdle, move } from "../tables/js/link.js";
import { all, byId, element, isMyTurn, light, mark, prefers, room, table, toast } from "../tables/js/page.js";
import { askInTurn, run } from "../tables/js/room.js";
import { isWild, JOKER, RANKS, rankOf, suitOf } from "./melds.js";
import * as motion from "./motion.js";
import * as slots from "./slots.js";

const SUITS = "SHCD"; // black and red by turns
const CROWDED_MELDS = 9;

let moment, countdown, lastChosen, lastHinted;
let swallowed; // the card that the latest tap put in an open slot
let mustDraw; // the player has tried to discard first

const heap = (name) => document.querySelector(`[data-heap="${name}"]`);
const topOf = (name) => heap(name).querySelector("[data-card], .card-slot");
const meldAt = (number) => document.querySelector(`[data-meld="${number}"]`);
const isPhase = (phase) => isMyTurn() && table.status.phase === phase;
const hintedMelds = () => (table.pointed?.[0] === "meld" ? table.pointed[1] : null);
const offersFor = (card) => table.offers.filter(([name, code]) => ["layoff", "swap"].includes(name) && code === card.code);

function draw(name) {
  const from = topOf(name === "draw" ? "stock" : "discards");
  const answered = move([{ move: name }], { once: true });
  if (isPhase("draw") && from.dataset.card) fly(from.dataset.card, from, byId("hand"), { until: answered });
  hand.choose(null);
  return answered;
}

function send(card, fields, to) {
  const answered = move([{ ...fields, card: card.code }]);
  fly(card.code, slots.placeOf(card), to, { until: answered });
  hand.whileAway([card], answered);
}

async function confirms(question, button) {
  byId(question).querySelector(".card").replaceWith(hand.pictureOf(button));
  return askInTurn(byId(question));
}

// A discard is final, so a joker is asked about, unless the player goes out with it.
async function discard(card, question = isWild(card.code) && "discard-joker") {
  if (question && !isIdle()) await idle();
  if (question && isPhase("act") && hand.cards.length > 1 && !(await confirms(question, card.button))) return;
  send(card, { move: "discard" }, topOf("discards"));
}

function sayDrawFirst() {
  mustDraw = true;
  toast(byId("stock").dataset.drawFirst);
}

// The same two taps, on a card and on the pile, may mean "discard this" or "take that".
async function tapDiscards(chosen, justSlotted) {
  const isDrawn = table.status.phase !== "draw" || !isIdle(); // a draw may be on its way
  if (chosen) return isPhase("draw") && !isDrawn ? sayDrawFirst() : discard(chosen);
  if (justSlotted && isMyTurn() && isDrawn) return discard(justSlotted, isWild(justSlotted.code) ? "discard-joker" : "discard-slotted");
  if (table.status.phase !== "draw") return isMyTurn() && toast(room.dataset.pickFirst);
  const isInDoubt = justSlotted && isMyTurn() && topOf("discards").dataset.card;
  if (!isInDoubt || (await confirms("take-discard", topOf("discards")))) draw("take");
}

// Asks which of several ways the player means, showing each as the meld that it would make.
// An option is { label, places }. Resolves to the chosen one, or to undefined. A single option needs no asking.
async function choose(question, options) {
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

async function layOff(card, number) {
  if (!isIdle()) await idle(); // the meld may be about to change
  if (!meldAt(number)) return;
  const options = offersFor(card).filter((offer) => offer[2] === number).map((offer) => optionFor(offer, card));
  const unoffered = { fields: { move: "layoff", meld: number, end: "high" } }; // the server will say why not
  const chosen = await choose("where", options.length ? options : [unoffered]);
  if (chosen) send(card, chosen.fields, meldAt(number));
}

function optionFor([name, , number, end], { code }) {
  const places = all(".card", meldAt(number)).map(({ dataset }) => ({ code: dataset.card, standsFor: dataset.standsFor }));
  const beside = (place, step) => {
    const face = place.standsFor ?? place.code;
    return isWild(code) && end ? RANKS.at((rankOf(face) + step) % RANKS.length) + suitOf(face) : undefined;
  };
  const isSwapped = (place) => (place.standsFor ? place.standsFor === code : isWild(place.code));
  if (name === "swap") places[places.findIndex(isSwapped)] = { code, isNew: true };
  else if (end === "low") places.unshift({ code, standsFor: beside(places[0], -1), isNew: true });
  else places.push({ code, standsFor: beside(places.at(-1), 1), isNew: true });
  return { fields: { move: name, meld: number, end }, places, label: byId("choice").dataset[end ?? name] };
}

// What the player has arranged, if that is a whole contract; otherwise the one that the server found in the hand.
async function layDown() {
  const arranged = hintedMelds() && slots.hold(hintedMelds()) ? null : slots.finished(); // a hint knows where its jokers go
  const melds = arranged ? [] : table.offers.find(([name]) => name === "meld")?.[1];
  if (!melds) return toast(byId("prompt").textContent); // in a puzzle, the player has to find it
  for (const { kind, ways } of arranged ?? []) {
    const rank = (place) => (place.standsFor ?? place.code).slice(0, -1);
    const chosen = await choose("joker", ways.map((places) => ({ places, label: `${rank(places[0])} – ${rank(places.at(-1))}` })));
    if (!chosen) return;
    melds.push({ kind, cards: chosen.places.map((place) => place.code) });
  }
  if (!isIdle()) return;
  const answered = move([{ move: "meld", melds }], { once: true });
  hand.choose(null);
  const laid = arranged ? arranged.flatMap(({ cards }) => cards) : slots.fillWith(melds); // where an undo brings them back to
  laid.forEach((card, index) => fly(card.code, slots.placeOf(card), byId("board"), { delay: index * 30, until: answered }));
  await hand.whileAway(laid, answered);
}

// Put the chosen card somewhere, if `place` is somewhere that a card can go.
function put(card, place) {
  const [slot, meld] = [slots.numberOf(place), place.closest(".meld")];
  if (slot !== null) slots.put(card, slot);
  else if (meld) layOff(card, Number(meld.dataset.meld));
  else if (place.closest("#discards")) tapDiscards(card);
  else return false;
  return true;
}

// An open slot takes a card that fits it. Any other card is meant for somewhere else, and is chosen as usual.
function tapCard(card) {
  const open = slots.openSlot();
  if (card.slot !== null) return hand.placeAt(card);
  if (open !== null && slots.takes(open, card)) return slots.put((swallowed = card), open);
  slots.setOpen(null);
  hand.choose(card.chosen ? null : card);
}

function tap(place) {
  if (place.closest("#sort")) return;
  const [card, chosen, slot, justSlotted] = [hand.cardOf(place), hand.chosen(), slots.numberOf(place), swallowed];
  swallowed = mustDraw = null;
  if (card) return tapCard(card);
  if (chosen && put(chosen, place)) return;
  if (place.closest("#stock")) draw("draw");
  else if (place.closest("#discards")) tapDiscards(null, justSlotted);
  else if (isPhase("act") && place.closest(".meld")) toast(room.dataset.pickFirst);
  slots.setOpen(slot === slots.openSlot() ? null : slot);
  hand.choose(null);
}

function sendTo(card, number) {
  if (number >= slots.slots().length) return false;
  slots.put(Object.assign(card, { lingers: true }), number);
  return true;
}

function drop(place) {
  const card = hand.chosen();
  swallowed = null;
  if (card && hand.cardOf(place) !== card && !put(card, place)) hand.drop(place);
}

function targets() {
  const heaps = { draw: heap("stock"), take: heap("discards") };
  const card = hand.chosen();
  if (!card) return isPhase("draw") ? table.offers.flatMap(([name]) => heaps[name] ?? []) : [];
  const melds = prefers("lights") ? offersFor(card).map((offer) => meldAt(offer[2])) : [];
  return [...new Set(melds), ...(isPhase("act") ? [heap("discards")] : []), ...slots.slots()];
}

function pointedAt() {
  const [name, code, number] = mustDraw ? ["draw"] : (table.pointed ?? []);
  if (name === "draw" || name === "take") return topOf(name === "draw" ? "stock" : "discards");
  if (typeof code !== "string") return name && document.querySelector(`[data-move="${name}"]`);
  if (hand.chosen()?.code === code) return name === "discard" ? topOf("discards") : meldAt(number);
  const twins = hand.cards.filter((card) => card.code === code);
  return twins.length ? slots.placeOf(twins.find((card) => card.slot === null) ?? twins[0]) : null;
}

// "Lay down" lays what is in the slots, so another contract there gives way to the one that a new hint shows.
function followHint() {
  const [melds, before] = [hintedMelds(), lastHinted];
  lastHinted = JSON.stringify(melds);
  if (melds && lastHinted !== before && slots.finished() && !slots.hold(melds)) slots.fillWith(melds);
}

function paint() {
  const { phase, turn, window: waitLeft } = table.status;
  if (moment !== `${phase} ${turn}`) {
    moment = `${phase} ${turn}`;
    swallowed = mustDraw = null;
    if (isPhase("act")) slots.setOpen(null); // the next tap on a card is to play it
    countdown?.cancel();
    if (waitLeft) countdown = byId("window").animate({ scale: ["1 1", "0 1"] }, waitLeft);
  }
  if (!waitLeft) countdown?.cancel();
  followHint();
  slots.paint();
  byId("melds").toggleAttribute("data-crowded", all(".meld").length >= CROWDED_MELDS);
  hand.paint({ spare: isPhase("act") ? 0 : 1, arrangement: slots.slots().length });
  mark("is-playable", prefers("lights") ? hand.cards.filter((card) => offersFor(card).length).map((card) => card.button) : []);
  light(targets());
  mark("is-pointed", [pointedAt()]);
  if (lastChosen !== hand.chosen()) document.querySelector(".meld.is-lit")?.scrollIntoView({ block: "nearest" });
  lastChosen = hand.chosen();
}

function sortKey(code, by) {
  if (isWild(code)) return 10_000 + Number(code === JOKER);
  const [suit, rank] = [SUITS.indexOf(suitOf(code)), rankOf(code)];
  return by === "suit" ? suit * 100 + rank : rank * 100 + suit;
}

function press({ dataset }) {
  if (dataset.move === "meld") return layDown();
  return dataset.move === "take" ? draw("take") : null;
}

run({ paint, tap, sendTo, pickUp: hand.pickUp, drop, ...motion, sortKey, press });
