// Cards that travel across the table, and other things in the air above it.

import { byId, element } from "./page.js";

const FLIGHT = 380;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const mayMove = () => !stillness.matches && !document.hidden;

function centreOf(place) {
  const { left, top, width, height } = place.getBoundingClientRect();
  return `calc(${left + width / 2}px - 50%) calc(${top + height / 2}px - 50%)`;
}

// A picture of a card, as large as the cards at that place.
export function cardLike(code, place) {
  const card = element("span", "card", { card: code });
  const model = place.matches(".card") ? place : place.querySelector(".card:last-of-type, .card-slot");
  card.style.setProperty("--card-width", `${model?.offsetWidth || 48}px`);
  return card;
}

// With `until`, the card lies at its goal until that promise is kept, which on a slow link may take a while.
export async function fly(code, from, to, { delay = 0, until } = {}) {
  if (!from?.offsetParent || !to?.offsetParent || (!mayMove() && !until)) return;
  const card = byId("sky").appendChild(cardLike(code, to));
  const [start, end] = [centreOf(from), centreOf(to)];
  card.style.translate = end;
  if (mayMove()) {
    const timing = { duration: FLIGHT, delay, easing: "cubic-bezier(0.3, 0, 0.2, 1)", fill: "backwards" };
    await card.animate({ translate: [start, end], rotate: ["-8deg", "0deg"] }, timing).finished;
  }
  await until;
  card.remove();
}

// Keep a card that has just arrived out of sight while its picture is still in the air.
export function awaitLanding(card, delay = 0) {
  if (mayMove()) card?.animate({ opacity: [0, 0] }, FLIGHT + delay);
}

export function hover(thing, place, milliseconds) {
  thing.style.translate = centreOf(place);
  byId("sky").append(thing);
  if (mayMove()) thing.animate({ scale: [0.2, 1.15, 1] }, 350);
  setTimeout(() => thing.remove(), milliseconds);
}

export function confetti(pieces) {
  if (!mayMove()) return;
  const colours = ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"];
  for (let count = 0; count < pieces; count++) {
    const piece = byId("sky").appendChild(element("span", "confetti", { colour: colours[count % colours.length] }));
    const x = Math.random() * 100;
    const path = {
      translate: [`${x}vw -5vh`, `${x + (Math.random() - 0.5) * 40}vw 105vh`],
      rotate: ["1 1 1 0deg", `1 1 1 ${360 + Math.random() * 900}deg`],
    };
    const timing = { duration: 1600 + Math.random() * 1400, delay: Math.random() * 700, easing: "ease-in", fill: "both" };
    piece.animate(path, timing).finished.then(() => piece.remove());
  }
}
