// At an unhurried table: shows what was missed to whoever comes back, and a round's result once it has been dealt away.

import { ask } from "./link.js";
import { byId, room, table } from "./page.js";

const AWAY = 60_000; // a shorter glance at something else is not a coming back
const dialog = byId("recap");
let hiddenAt = -Infinity;
let isBehind = true; // things may have happened unseen
let known;

const markSeen = (version) => ask({ do: "seen", version });

// Opens the dialog if the server's account has the `reason` among its data, or in any case without one.
async function look(reason) {
  const response = await fetch(dialog.dataset.url).catch(() => null);
  if (response?.status !== 200 || response.redirected) return;
  byId("missed").innerHTML = await response.text();
  const { dataset } = byId("missed").firstElementChild;
  if (dialog.open) return;
  if (!reason || reason in dataset) dialog.showModal();
  else if (table.status.stage !== "playing") markSeen(Number(dataset.version));
}

function catchUp() {
  if (document.hidden || !("version" in table.status)) return;
  const { stage, round, phase } = table.status;
  const moment = JSON.stringify([stage, round, phase === "deal"]);
  if (isBehind || moment !== known) look(isBehind ? "isNews" : "hasResult");
  [isBehind, known] = [false, moment];
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else isBehind ||= Date.now() - hiddenAt > AWAY;
  catchUp();
});
new MutationObserver(catchUp).observe(room, { attributeFilter: ["data-version"] });
room.addEventListener("click", ({ target }) => target.closest("[data-recap]") && look());
dialog.addEventListener("close", () => markSeen(Number(byId("missed").firstElementChild.dataset.version)));
catchUp();
