// What just happened: each new event is shown and heard on the table.

import { carry, confetti, FLIGHT, hover, mayMove, riffle, spotOf } from "./flight.js";
import { takeNews } from "./log.js";
import { all, byId, element, recall, remember, room, table } from "./page.js";
import { play } from "./sounds.js";

const STAGGER = 75;
const DEALING = 800;
const GATHERING = { milliseconds: 320, most: 30 };
const SHUFFLING = 440;

let before = { counts: [], own: new Set(), lying: [] };

const stock = () => byId("stock")?.querySelector("[data-card], .card-slot") ?? byId("board");
const fanOf = (seat) => byId(`seat-${seat}`).querySelector(".seat__cards");
const seats = () => all(".place-at").map((_, seat) => seat);
const ownCards = () => all("button.card", byId("dock"));
const isOwn = (seat) => seat === table.status.seat;

// Call it before a frame changes the table, to see afterwards which cards have come and gone.
export function survey(game) {
  const lying = table.status.phase === "deal" ? all(".felt .card:not([data-card$=back])") : [];
  before = {
    counts: seats().map((seat) => Number(fanOf(seat).textContent)),
    own: new Set(ownCards()),
    lying: lying.map((card) => ({ card: card.dataset.card, from: spotOf(card) })).filter(({ from }) => from),
    ...game.survey?.(),
  };
}

// A page that has just opened shows no old news, but for a deal that this device has not seen.
export function readNews(game, { quietly }) {
  const events = takeNews();
  const last = events.at(-1);
  const deal = last?.what === "deal" && `${room.dataset.table} ${last.number}`;
  if (!quietly) for (const event of events) act(game, event);
  else if (deal && deal !== recall("deal")) act(game, last);
  if (deal) remember("deal", deal);
}

export function celebrate(pieces) {
  play("fanfare");
  confetti(pieces);
}

// Where a seat's cards come from. Its last card leaves no hand or fan behind.
export function handOf(seat) {
  if (isOwn(seat) && byId("hand").children.length) return byId("hand");
  return fanOf(seat).offsetWidth ? fanOf(seat) : byId(`seat-${seat}`);
}

// The cards that a seat has just got: the player's own, or the outermost backs of a fan.
export function arrivals(seat) {
  if (isOwn(seat)) return ownCards().filter((card) => !before.own.has(card));
  const count = Number(fanOf(seat).textContent) - (before.counts[seat] ?? 0);
  return count > 0 ? all("i", fanOf(seat)).slice(-count) : [];
}

export const fromStock = (to) => ({ card: to.dataset.card, from: stock(), to, faceDown: true });

// The flights of a seat's new cards. All came from the stock, but for one that was `seen`: { card, from }.
export function pickedUp(seat, seen) {
  const places = arrivals(seat);
  if (!seen) return places.map(fromStock);
  const [to = handOf(seat)] = places.splice(Math.max(0, places.findIndex(({ dataset }) => dataset.card === seen.card)), 1);
  return [{ ...seen, to }, ...places.map(fromStock)];
}

function act(game, event) {
  const reaction = room.querySelector(`[data-reaction="${event.what}"]`);
  if (reaction) {
    const bubble = Object.assign(element("span", "bubble"), { textContent: reaction.firstElementChild.textContent });
    hover(bubble, byId(`seat-${event.seat}`), 2500);
  }
  game.announce?.(event);
  if (event.what === "deal") dealOut(game, shuffle(before.lying));
  else if (event.what === "shuffle") shuffle(game.played?.() ?? []);
  else send(game.flightsOf?.(event, before) ?? []);
}

function send(flights) {
  const stagger = Math.min(STAGGER, FLIGHT / flights.length);
  if (flights.length && !flights[0].faceDown && mayMove()) play("slide");
  flights.forEach((flight, index) => {
    carry({ ...flight, delay: index * stagger });
    if (flight.faceDown) play("deal", index * stagger);
    else play("land", index * stagger + (mayMove() ? FLIGHT * 0.6 : 0));
  });
}

// Sweep these cards together and shuffle them. Returns how long that takes.
function shuffle(cards) {
  const { milliseconds, most } = GATHERING;
  const gathered = cards.length ? milliseconds : 0;
  for (const card of cards.slice(0, most)) carry({ ...card, to: spotOf(stock()), duration: milliseconds });
  if (cards.length) play("gather");
  riffle(stock(), gathered);
  play("shuffle", gathered);
  return gathered + SHUFFLING;
}

// One card at a time round the table, and then those that lie face up.
function dealOut(game, start) {
  const hands = seats().map((seat) => (isOwn(seat) ? ownCards() : all("i", fanOf(seat))));
  const laps = Math.max(1, ...hands.map((hand) => hand.length));
  const lap = DEALING / laps;
  hands.forEach((hand, seat) => hand.forEach((to, index) => {
    carry({ ...fromStock(to), delay: start + lap * (index + seat / hands.length), duration: FLIGHT * 0.8 });
  }));
  for (let count = 0; count < laps; count++) play("deal", start + lap * count);
  game.turnedUp?.().forEach((to, index) => carry({ ...fromStock(to), onto: "", delay: start + DEALING + index * STAGGER / 2 }));
}
