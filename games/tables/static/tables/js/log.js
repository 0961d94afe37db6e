// The log: new lines as they come, and the rest of the round once there is room to read it.

import { all, byId, room } from "./page.js";

const [box, lines, earlier, toggle] = ["log-box", "log", "earlier", "log-toggle"].map(byId);
const MOST_LINES_UNREAD = 4; // a box that is no higher than this is not for scrolling
let latest = 0;
let isWhole = false;

// The events that this page has not yet seen. The box is anchored at its end, so it follows them by itself.
export function takeNews() {
  const news = all("li", byId("news")).filter((line) => eventOf(line).number > latest);
  if (!news.length) return [];
  const [events, { scrollTop, scrollHeight }] = [news.map(eventOf), box];
  if (events[0].number > latest + 1 || events[0].what === "deal") {
    lines.replaceChildren();
    earlier.replaceChildren();
    isWhole = false;
  }
  latest = events.at(-1).number;
  lines.append(...news);
  isWhole ||= events.some(({ what }) => what === "deal");
  box.scrollTop = scrollTop < -20 ? scrollTop - (box.scrollHeight - scrollHeight) : 0;
  fetchEarlier();
  return events;
}

function eventOf(line) {
  const [what, seat, card, ...rest] = line.dataset.event.split(" ");
  const [source, target, amount, number] = rest.map(Number);
  return { what, seat: Number(seat), card, source, target, amount, number, onto: rest.at(-1) };
}

async function fetchEarlier() {
  const first = lines.firstElementChild;
  if (isWhole || !first || !toggle || box.clientHeight < MOST_LINES_UNREAD * parseFloat(getComputedStyle(box).lineHeight)) return;
  isWhole = true;
  const round = document.createElement("template");
  try {
    const answer = await fetch(toggle.dataset.url, { redirect: "error" });
    if (!answer.ok) throw new Error(answer.statusText);
    round.innerHTML = await answer.text();
  } catch {
    isWhole = false; // the next line, or the next look, tries again
  }
  if (first.isConnected) earlier.replaceChildren(...all("li", round.content).filter((line) => eventOf(line).number < eventOf(first).number));
}

function unroll(isOpen) {
  toggle.setAttribute("aria-expanded", isOpen);
  box.scrollTop = 0;
  fetchEarlier();
}

const isOpen = () => toggle.getAttribute("aria-expanded") === "true";

if (toggle) {
  addEventListener("resize", fetchEarlier);
  room.addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && unroll(false));
  room.addEventListener("click", ({ target }) => {
    if (toggle.contains(target)) unroll(!isOpen());
    else if (toggle.offsetParent && box.contains(target) !== isOpen()) unroll(!isOpen());
  });
}
