// Shares the screen between the felt and the hand.
// The hand's box is sized for the most cards of a turn, and only the player's own cards make it change.

import { all, byId, room } from "./page.js";

const FINGER = 44; // pixels of each card that stay uncovered
const TALL = 1.4;
const SHOWING = 0.8; // of a card's width, at the least
const GAP = 4;
const HEADROOM = 12; // for a raised card
const LEAST_FELT = 132;

let occasion, count, most, feltNeeds, fitted;

// A new `occasion` lets the box shrink. `spare` is room for cards that the turn will bring.
export function fitHand(cards, spare, now) {
  if (now !== occasion || cards !== count) {
    most = Math.max(now === occasion ? most : 0, cards && cards + spare);
    [occasion, count, feltNeeds] = [now, cards, askTheFelt()];
  }
  refit();
}

export function watchTheScreen() {
  const afresh = () => {
    feltNeeds = askTheFelt();
    refit();
  };
  addEventListener("resize", afresh);
  new MutationObserver(afresh).observe(document.documentElement, { attributeFilter: ["data-size"] });
}

// A game's stylesheet says how tall its board needs to be.
const askTheFelt = () => parseFloat(getComputedStyle(byId("board")).getPropertyValue("--felt-needs")) || LEAST_FELT;

function refit() {
  const [box, board] = [byId("hand"), byId("board")];
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const topOf = (part) => part.getBoundingClientRect().top;
  byId("coach").style.setProperty("--seats-height", `${topOf(board) - topOf(board.parentElement)}px`); // a hint lies there
  const key = [occasion, most, feltNeeds, innerWidth, innerHeight, rem].join();
  if (key === fitted) return;
  fitted = key;
  const scale = Number(getComputedStyle(room).getPropertyValue("--scale")); // the Large switch
  const ideal = Math.max(3.6 * rem, Math.min(0.11 * innerHeight * scale, 0.16 * innerWidth * scale, 6 * rem));
  const plan = most ? layOut(most, space(), ideal, 2.75 * rem, SHOWING / scale) : {};
  box.style.height = most ? `${plan.height + HEADROOM}px` : "";
  box.toggleAttribute("data-dealt", most > 0);
  box.toggleAttribute("data-scrolls", Boolean(plan.scrolls));
  const sizes = { "--card-width": plan.width, "--pitch": plan.pitch, "--row": plan.row };
  for (const [name, pixels] of Object.entries(sizes)) box.style.setProperty(name, `${pixels ?? 0}px`);
  box.style.setProperty("--columns", plan.columns ?? 1);
}

// The hand may be `down` tall, and `atMost` if that saves it from scrolling.
function space() {
  const [box, dock] = [byId("hand"), byId("dock")];
  const across = box.clientWidth - GAP;
  if (dock.offsetLeft > room.offsetLeft) {
    const others = all(":scope > :not(#hand)", dock).filter((part) => getComputedStyle(part).position !== "absolute");
    const down = others.reduce((left, part) => left - part.offsetHeight, dock.clientHeight - 2.5 * HEADROOM);
    return { across, down, atMost: down }; // the dock is beside the felt
  }
  const shared = box.offsetHeight + byId("board").offsetHeight - (room.offsetHeight - innerHeight) - HEADROOM;
  return { across, down: shared - feltNeeds, atMost: shared - Math.min(feltNeeds, LEAST_FELT) };
}

// Whole cards in as few rows as leave them large. Failing that the rows overlap, and at last they scroll.
function layOut(cards, { across, down, atMost }, ideal, least, showing) {
  const inRows = (rows) => {
    const columns = Math.ceil(cards / rows);
    const fanned = Math.min(across - (columns - 1) * FINGER, across / (1 + (columns - 1) * showing));
    const byWidth = rows === 1 ? fanned : (across + GAP) / columns - GAP;
    return { rows, columns, width: Math.min(ideal, byWidth, ((down + GAP) / rows - GAP) / TALL) };
  };
  const fewest = Math.ceil(cards / Math.max(1, 1 + Math.floor((across - least) / FINGER)));
  const [few, more] = [fewest, fewest + 1].map(inRows);
  const { rows, columns, width: fitting } = more.width > Math.max(least, few.width) * 1.15 ? more : few;
  const width = Math.max(least, fitting);
  const spread = (count, size, length) => Math.max(FINGER, Math.min(size + GAP, count > 1 ? (length - size) / (count - 1) : Infinity));
  const [pitch, row] = [spread(columns, width, across), spread(rows, width * TALL, down)];
  const [whole, tops] = [(rows - 1) * row + width * TALL, rows * FINGER];
  const scrolls = rows > 2 && tops > atMost;
  const peeking = (Math.max(2, Math.floor(atMost / FINGER - 0.5)) + 0.5) * FINGER; // half a row shows that there are more
  return { columns, width, pitch, row, scrolls, height: scrolls ? peeking : Math.min(whole, Math.max(atMost, tops)) };
}
