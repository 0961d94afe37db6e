// The score pad: the server's picture of the game, with this device's unsent entries laid over it.

import { stayAwake } from "../js/awake.js";
import { Keypad, sumOf } from "./keypad.js";
import { Outbox, request } from "./outbox.js";
import { showDialog, tapEnded } from "./taps.js";

export const byId = (id) => document.getElementById(id);
export const pad = byId("pad");
export const all = (selector, within = pad) => [...within.querySelectorAll(selector)];
const key = `pad-${pad.dataset.game}`;
export const origin = { family: pad.dataset.live, game: pad.dataset.id }; // lets other pages tell of an unsent entry
const token = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? byId("finish").csrfmiddlewaretoken.value;
const readyToAsk = () => keypad?.closed();
export const outbox = new Outbox(key, pad.dataset.enter, token, { onChange: draw, onAnswer: refresh, readyToAsk, ask });
const keypad = byId("keypad") && new Keypad(byId("keypad"), key, enterScore);
let fetched = "";
let asked = 0;
let shown = 0;
let signedOut = false;

// Resolves to whether the server was reached by someone signed in.
async function refresh() {
  const turn = ++asked;
  const answer = await request(location.pathname, { headers: { "HX-Request": "true" } });
  await tapEnded();
  if (turn > shown && (answer.status || answer.signedOut)) {
    shown = turn;
    signedOut = answer.signedOut;
    if (!signedOut && answer.status === 200 && answer.text !== fetched) show(answer.text);
    else draw();
  }
  return answer.status > 0 && !answer.signedOut;
}

function show(text) {
  const focused = pad.contains(document.activeElement) && document.activeElement.id;
  const scrolled = pad.querySelector(".table-box")?.scrollLeft;
  pad.innerHTML = fetched = text;
  htmx.process(pad);
  pad.querySelector(".table-box")?.scrollTo(scrolled ?? 0, 0);
  draw();
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function draw() {
  const obstacle = signedOut ? "signed-out" : outbox.entries.length && outbox.obstacle;
  for (const notice of all("[data-obstacle]", document)) notice.hidden = notice.dataset.obstacle !== obstacle;
  for (const button of all("[form=finish], [form=end-early]")) button.disabled = outbox.entries.length > 0;
  drawScores();
  stayAwake(Boolean(pad.querySelector("[data-awake]")));
  pad.dispatchEvent(new Event("draw")); // for a game that enters something other than scores
}

const unsentFor = (button) => outbox.entries.filter(({ cell }) => cell === button.dataset.cell).pop();
const isOverwriting = (topic) => topic?.startsWith("overwrite");
const valueOf = (button) => unsentFor(button)?.fields.value ?? button.dataset.value;

function drawScores() {
  for (const button of all("[data-cell]")) {
    button.querySelector("[data-shows]").textContent = sumOf(valueOf(button));
    button.classList.toggle("is-unsent", Boolean(unsentFor(button)));
  }
  const rounds = all("[data-round]");
  const inHand = rounds.find((round) => !all("[data-cell]", round).every(valueOf)) ?? rounds[0];
  for (const round of rounds) round.hidden = round !== inHand;
}

function openKeypad(button) {
  keypad.open({ name: button.dataset.cell, title: button.dataset.title, value: valueOf(button) });
}

function enterScore({ name, title, value: showed }, value) {
  if (value === showed) return;
  const [number, seat] = name.split("-");
  const unsent = outbox.entries.filter(({ cell }) => cell === name).pop();
  const seen = unsent?.fields.seen ?? showed;
  // What this one replaces may have arrived after all, and is then no rival to ask about.
  const own = unsent ? [...unsent.confirmed.filter(isOverwriting), `overwrite ${sumOf(unsent.fields.value)}`] : [];
  const fields = { number, seat, value, seen };
  outbox.add({ ...origin, cell: name, title: `${title}: ${value || "–"}`, fields, confirmed: own }, unsent);
}

// A question has a topic and two answers. A refusal has neither.
async function ask(entry, { topic, text, yes, no }) {
  const dialog = byId("question");
  const [insist, giveUp] = all("button", dialog);
  byId("question-text").textContent = text;
  byId("question-typed").textContent = topic ? "" : `${byId("question-typed").dataset.text} ${entry.title}`;
  Object.assign(insist, { textContent: yes ?? "", hidden: !topic });
  giveUp.textContent = no ?? dialog.dataset.dismiss;
  dialog.returnValue = "";
  showDialog(dialog);
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue === "yes") return true;
  const button = pad.querySelector(`[data-cell="${entry.cell}"]`);
  if (button && !isOverwriting(topic)) {
    keypad.open({ name: entry.cell, title: button.dataset.title, value: button.dataset.value }, entry.fields.value);
  }
  return false;
}

pad.addEventListener("click", (event) => {
  const button = event.target.closest("[data-cell]");
  if (button) openKeypad(button);
});
for (const button of all("button", byId("question"))) button.addEventListener("click", () => byId("question").close(button.value));
document.body.addEventListener("family-changed", refresh);
draw();
outbox.send();
