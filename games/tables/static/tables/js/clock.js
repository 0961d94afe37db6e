// The turn timer: counts down to the stand-in or the next deal, and warns the player whose time is running out.

import { buzz } from "./alerts.js";
import { all, byId, mark, table } from "./page.js";
import { play } from "./sounds.js";

const TICKING = 5; // the last seconds are heard
const [HOUR, DAY] = [3600, 86_400];
const clock = byId("clock");
let ends, ticker;
let isWarned = false;

export function setClock() {
  const { timer, phase, turn } = table.status;
  clearTimeout(ticker);
  clock.hidden = !timer;
  clock.dataset.until = phase === "deal" ? "deal" : "stand-in";
  mark("is-timed", timer && phase !== "deal" ? [byId(`seat-${turn}`)] : []);
  if (!timer) return warn(false);
  ends = Date.now() + timer.left * 1000;
  show();
}

function show({ aloud = false } = {}) {
  const { timer, here } = table.status;
  const exact = Math.max(0, ends - Date.now());
  const left = Math.ceil(exact / 1000);
  for (const figure of all("b", clock)) figure.textContent = inFigures(left);
  for (const dial of [clock, ...all(".is-timed")]) {
    dial.style.setProperty("--left", left / timer.length);
    dial.dataset.late = left <= timer.warning;
  }
  warn(here && left <= timer.warning);
  if (aloud && here && left && left <= TICKING) play("tick");
  if (left) ticker = setTimeout(show, left > 2 * HOUR ? 60_000 : exact % 1000 + 10, { aloud: true });
}

// Once for each wait. A screen reader is not told of every second.
function warn(isDue) {
  if (isDue === isWarned) return;
  isWarned = isDue;
  byId("clock-warning").textContent = isDue ? clock.querySelector(".clock__stand-in").textContent : "";
  if (!isDue) return;
  play("hurry");
  buzz([200, 100, 200]);
}

function inFigures(seconds) {
  if (seconds < HOUR) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, length] = seconds > 2 * DAY ? ["day", DAY] : ["hour", HOUR];
  // Half an hour's grace, or three days would be called two as soon as they began.
  const count = Math.floor((seconds + HOUR / 2) / length);
  return count.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
}
