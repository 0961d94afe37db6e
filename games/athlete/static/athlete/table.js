// The medal game on the page: a card from the hand, or the top of a pile, goes onto a pile.

import { fly } from "../tables/js/flight.js";
import * as hand from "../tables/js/hand.js";
import { idle, move } from "../tables/js/link.js";
import { all, buttonOf, byId, isMyTurn, light, mark, prefers, recall, remember, table } from "../tables/js/page.js";
import { askInTurn, run } from "../tables/js/room.js";
import * as motion from "./motion.js";

const COLOURS = "ROYGBP";

let lifted = null; // { pile, count }: the cards chosen from the top of a pile
let starred = false; // the next card from the hand may use a free play

const pileAt = (number) => byId(`pile-${number}`);
const cardsOf = (number) => all(".card", pileAt(number));
const topOf = (number) => buttonOf(pileAt(number));
const isFanned = () => byId("ring").matches(".is-fanned");
const star = () => document.querySelector("#star:enabled");
const isOffered = (...wanted) => table.offers.some((offer) => wanted.every((field, index) => offer[index] === field));
const pileNumber = (place) => (place.closest(".pile") ? Number(place.closest(".pile").dataset.pile) : null);

function targets() {
  const card = hand.chosen();
  if (card && starred) return all(".pile").map(pileNumber);
  const [name, what] = card ? ["play", card.code] : ["shift", lifted?.pile];
  return table.offers.filter((offer) => offer[0] === name && offer[1] === what).map((offer) => offer[2]);
}

function pickUp(place) {
  const [card, pile] = [hand.cardOf(place), pileNumber(place)];
  hand.choose(card);
  lifted = null;
  if (card) return card.button;
  if (pile === null || !isMyTurn() || !cardsOf(pile).length) return null;
  const cards = cardsOf(pile);
  const index = place.closest(".pile__all") ? 0 : cards.indexOf(place);
  lifted = { pile, count: index < 0 ? 1 : cards.length - index };
  return cards.at(-1);
}

function putOn(pile) {
  const card = hand.chosen();
  if (card) {
    const answered = move([{ move: "play", card: card.code, pile, free: starred }]);
    starred = false;
    fly(card.code, card.button, topOf(pile), { until: answered });
    hand.whileAway([card], answered);
  } else {
    const answered = move(Array(lifted.count).fill({ move: "shift", from: lifted.pile, to: pile }));
    const moved = cardsOf(lifted.pile).slice(-lifted.count);
    fly(moved[0].dataset.card, topOf(lifted.pile), topOf(pile), { until: answered });
    for (const each of moved) each.classList.add("is-lifted");
    answered.then(() => moved.forEach((each) => each.classList.remove("is-lifted")));
  }
  lifted = null;
}

function tap(place) {
  if (place.closest("#sort, #fan")) return;
  const [card, pile] = [hand.cardOf(place), pileNumber(place)];
  if (pile !== null && (hand.chosen() || (lifted && lifted.pile !== pile))) return putOn(pile);
  const [wasChosen, before] = [card?.chosen, lifted];
  pickUp(place);
  if (wasChosen || (before && before.count === lifted?.count)) {
    hand.choose(null);
    lifted = null;
  }
}

function sendTo(card, pile) {
  if (!pileAt(pile)) return false;
  hand.choose(card);
  putOn(pile);
  return true;
}

function drop(place) {
  const [card, pile] = [hand.chosen(), pileNumber(place)];
  if (pile !== null && (card || (lifted && lifted.pile !== pile))) return putOn(pile);
  if (hand.cardOf(place)) hand.drop(place);
}

async function endTurn() {
  await idle();
  const question = isOffered("play") ? byId("still-fits") : star() && byId("star-left");
  const mayEnd = isOffered("end"); // where ending is barred, the server says why
  if (!isMyTurn() || (mayEnd && question && !(await askInTurn(question)))) return;
  await move([{ move: "end" }], { once: true });
}

function press({ dataset }) {
  if (dataset.move === "end") return endTurn();
  if (dataset.move !== "star") return null;
  starred = !starred;
  lifted = null;
  paint();
  return true;
}

function paint() {
  if (lifted && (!isMyTurn() || cardsOf(lifted.pile).length < lifted.count)) lifted = null;
  if (!star()) starred = false;
  byId("star")?.setAttribute("aria-pressed", starred);
  hand.paint({ arrangement: isFanned() });
  const lights = prefers("lights");
  const playable = ({ code }) => starred || isOffered("play", code);
  mark("is-playable", lights ? hand.cards.filter(playable).map((card) => card.button) : []);
  light(lights ? targets().map(pileAt) : []);
  for (const pile of all(".pile")) {
    const cards = all(".card", pile);
    const count = pile === pileAt(lifted?.pile) ? lifted.count : 0;
    cards.forEach((card, index) => card.classList.toggle("is-chosen", index >= cards.length - count));
    cards.forEach((card, index) => (card.inert = !isFanned() && index < cards.length - 1));
    pile.style.setProperty("--under", Math.max(1, cards.length - 1));
    pile.querySelector(".pile__cards")?.classList.toggle("thrown", !isFanned());
    cards.at(-1)?.setAttribute("aria-pressed", count > 0);
    pile.querySelector(".pile__all")?.setAttribute("aria-pressed", count === cards.length);
  }
  mark("is-pointed", [pointedAt()]);
}

// The next thing to tap for the move that a lesson or a hint suggests.
function pointedAt() {
  const [name, what, pile] = table.pointed ?? [];
  if (name === "play" && !starred && !isOffered(name, what, pile)) return star();
  if (name === "play") return hand.chosen()?.code === what ? topOf(pile) : hand.cards.find(({ code }) => code === what)?.button;
  if (name === "shift" && lifted?.pile === what && lifted.count === table.pointedTimes) return topOf(pile);
  if (name === "shift") return table.pointedTimes > 1 && !isFanned() ? pileAt(what).querySelector(".pile__all") : cardsOf(what).at(-table.pointedTimes);
  return name && document.querySelector(`[data-move="${name}"]`);
}

function sortKey(code, by) {
  const [colour, number] = [COLOURS.indexOf(code[0]), Number(code.slice(1))];
  return by === "suit" ? colour * 100 + number : number * 100 + colour;
}

function fan(fanned) {
  byId("ring").classList.toggle("is-fanned", fanned);
  byId("fan").setAttribute("aria-pressed", fanned);
  remember("fanned", fanned);
}

if (!byId("fan").closest(".room--tv")) fan(recall("fanned", false)); // a TV view has only the circle
byId("fan").addEventListener("click", () => fan(!recall("fanned", false)));
run({ paint, tap, sendTo, pickUp, drop, ...motion, sortKey, press });
