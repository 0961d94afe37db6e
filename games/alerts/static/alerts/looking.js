// Tells the server that someone is at this page: it is in view, and has been touched lately. An open tab is not enough.

const REPORT_EVERY = 15_000; // the server believes it for twice as long
const IDLE_AFTER = 90_000;

const { url, csrf } = document.querySelector("[data-looking]").dataset;
const tab = Math.random().toString(36).slice(2);
let touchedAt = Date.now();
let isLooking = false;

function report(looking) {
  if (!looking && !isLooking) return;
  isLooking = looking;
  const body = new URLSearchParams({ tab, looking });
  fetch(url, { method: "POST", body, headers: { "X-CSRFToken": csrf }, keepalive: true, redirect: "manual" }).catch(() => {});
}

function check() {
  report(!document.hidden && Date.now() - touchedAt < IDLE_AFTER);
}

function touched() {
  touchedAt = Date.now();
  if (!isLooking) check();
}

for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "pageshow"]) {
  addEventListener(type, touched, { capture: true, passive: true });
}
document.addEventListener("visibilitychange", () => (document.hidden ? check() : touched()));
addEventListener("pagehide", () => report(false));
setInterval(check, REPORT_EVERY);
check();
