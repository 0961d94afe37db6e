// Cards that travel across the table, and other things in the air above it.

import { byId, element, room } from "./page.js";

export const FLIGHT = 420;
const GLIDE = "cubic-bezier(0.2, 0.6, 0.25, 1)"; // thrown, and slowed by the cloth
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const underWay = new Set(); // animations
const early = new Set(); // the player's own cards, which set off before the server has answered

export const mayMove = () => !stillness.matches && !document.hidden;

// Nobody waits for a card to land: a touch or a key puts them all in their places.
for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, () => underWay.forEach((each) => each.finish()), true);

function animate(thing, keyframes, timing) {
  const animation = thing.animate(keyframes, timing);
  underWay.add(animation);
  return animation.finished.catch(() => {}).finally(() => underWay.delete(animation));
}

// Where something lies, at what angle, and how wide a card is there. It can stand in for an element that has since gone.
export function spotOf(place) {
  if (!(place instanceof Element)) return place;
  const box = place.getBoundingClientRect();
  const model = place.matches(".card, .card-slot, i") ? place : place.querySelector(".card:last-of-type, .card-slot, i");
  const width = model && Math.min(model.offsetWidth, model.getBoundingClientRect().width);
  if (!box.width) return null;
  const { a, b } = new DOMMatrix(getComputedStyle(place).transform);
  return { x: box.left + box.width / 2, y: box.top + box.height / 2, width: width || 48, angle: Math.atan2(b, a) };
}

const centred = ({ x, y }) => `calc(${x}px - 50%) calc(${y}px - 50%)`;

// A picture of a card, as large as the cards at that place. With no code, it is an empty place.
export function cardLike(code, place) {
  const card = code ? element("span", "card", { card: code }) : element("span", "card-slot");
  card.style.setProperty("--card-width", `${spotOf(place)?.width ?? 48}px`);
  return card;
}

function layAt(spot, code) {
  const card = byId("sky").appendChild(cardLike(code, spot));
  Object.assign(card.style, { translate: centred(spot), transform: `rotate(${spot.angle}rad)` });
  return card;
}

async function travel(card, start, end, { delay = 0, duration = FLIGHT, waits }) {
  const [dx, dy, scale] = [start.x - end.x, start.y - end.y, start.width / end.width];
  const turn = Math.max(-28, Math.min(28, dx / 6 - dy / 25));
  const path = [
    { transform: `translate(${dx}px, ${dy}px) rotate(${start.angle}rad) scale(${scale})` },
    { transform: `translate(${dx * 0.4}px, ${dy * 0.4}px) rotate(${turn}deg) scale(${Math.max(scale, 1) * 1.08})`, offset: 0.6 },
    { transform: `translate(0, 0) rotate(${end.angle}rad) scale(1)` },
  ];
  if (delay && !waits) animate(card, { opacity: [0, 0] }, delay);
  await animate(card, path, { duration, delay, easing: GLIDE, fill: "backwards" });
}

// The player's own card. It lies at its goal until that promise is kept, which on a slow link may take a while.
export async function fly(code, from, to, { delay, until } = {}) {
  const [start, end] = [spotOf(from), spotOf(to)];
  if (!start || !end) return;
  const card = layAt(end, code);
  early.add(card);
  await Promise.all([until, mayMove() && travel(card, start, end, { delay, waits: true })]);
  early.delete(card);
  card.remove();
}

// Show how a card came to where it now is. Until it lands, `to` shows what it was put `onto`: a card, or "" for nothing.
// A card that travels `faceDown` turns over on the way if `to` shows its face.
export async function carry({ card: code, from, to, onto, faceDown, ...timing }) {
  const back = room.dataset.back;
  const begun = [...early].find(({ dataset }) => dataset.card === (faceDown ? back : code));
  const [start, end] = [spotOf(begun ?? from), spotOf(to)];
  early.delete(begun);
  begun?.remove();
  if (!start || !end || !mayMove()) return;
  if (begun) timing.delay = 0;
  const time = (timing.delay ?? 0) + (timing.duration ?? FLIGHT);
  const beneath = onto === undefined ? null : layAt(spotOf(to.previousElementSibling) ?? end, onto);
  const card = layAt(end, code ?? back);
  beneath?.classList.add("is-beneath");
  if (to.matches?.(".card, i")) animate(to, { opacity: [0, 0] }, time);
  await Promise.all([travel(card, start, end, timing), faceDown && code && turnOver(card, timing)]);
  beneath?.remove();
  card.remove();
}

function turnOver(card, { delay = 0, duration = FLIGHT }) {
  const timing = { delay: delay + duration * 0.2, duration: duration * 0.6, fill: "both" };
  const back = card.appendChild(element("span", "card", { card: room.dataset.back }));
  animate(back, { opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, timing);
  animate(card, { transform: ["scaleX(1)", "scaleX(0)", "scaleX(1)"] }, { ...timing, composite: "add" });
}

// The two halves of the pack part, and run together again.
export function riffle(place, delay) {
  const spot = spotOf(place);
  if (!spot || !mayMove()) return;
  for (let count = 0; count < 6; count++) {
    const [card, side] = [layAt(spot, room.dataset.back), count % 2 ? 1 : -1];
    const parted = `translateX(${side * 42}%) rotate(${side * 9}deg)`;
    card.classList.add("is-beneath");
    animate(card, { transform: ["none", parted, "none"] }, { delay, duration: 260 + count * 35, easing: "ease-in-out" }).then(() => card.remove());
  }
}

export function hover(thing, place, milliseconds) {
  const spot = spotOf(place);
  if (!spot) return;
  thing.style.translate = centred(spot);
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
