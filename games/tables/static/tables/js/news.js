// What just happened: each new event goes into the log, and is shown and heard on the table.

import { play, SOUNDS } from "./alerts.js";
import { awaitLanding, confetti, fly, hover } from "./flight.js";
import { all, byId, element, room, table } from "./page.js";

const LOG_LINES = 30;
const STAGGER = 70;
let latest = 0;

export function readNews(game, { quietly }) {
  const box = byId("log-box");
  const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
  for (const line of all("li", byId("news"))) {
    const event = eventOf(line);
    if (event.number <= latest) continue;
    latest = event.number;
    byId("log").append(line);
    if (!quietly) act(game, event);
  }
  for (const old of all("li", byId("log")).slice(0, -LOG_LINES)) old.remove();
  if (wasAtEnd) box.scrollTop = box.scrollHeight;
}

export function celebrate(pieces) {
  play(SOUNDS.fanfare);
  confetti(pieces);
}

// Where a seat's cards come from and go to.
export function handOf(seat) {
  return seat === table.status.seat && byId("hand").children.length ? byId("hand") : byId(`seat-${seat}`);
}

function eventOf(line) {
  const [what, seat, card, ...rest] = line.dataset.event.split(" ");
  const [source, target, amount, number] = rest.map(Number);
  return { what, seat: Number(seat), card, source, target, amount, number, onto: rest.at(-1) };
}

function act(game, event) {
  const reaction = room.querySelector(`[data-reaction="${event.what}"]`);
  if (reaction) {
    const bubble = Object.assign(element("span", "bubble"), { textContent: reaction.firstElementChild.textContent });
    hover(bubble, byId(`seat-${event.seat}`), 2500);
  }
  game.announce?.(event);
  const isOwn = table.status.ack && event.seat === table.status.seat; // the player's own card set off at the tap
  const flights = game.flightsOf?.(event, isOwn) ?? [];
  flights.forEach(([code, from, to], index) => {
    fly(code, from, to, { delay: index * STAGGER });
    if (to?.matches(".card")) awaitLanding(to, index * STAGGER);
  });
  if (flights.length) play(SOUNDS.card);
}
