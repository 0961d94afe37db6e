// Runs a table's page: swaps in each frame, and passes taps on to the game's own module.

import { stayAwake } from "../../js/awake.js";
import { announceTurn } from "./alerts.js";
import { setClock } from "./clock.js";
import { expectStrayTap, noticeButtons, watchGestures } from "./gestures.js";
import * as hand from "./hand.js";
import { ask, connect, move } from "./link.js";
import { celebrate, readNews, survey } from "./news.js";
import { all, byId, isInPlay, prefers, readTable, recall, remember, room, table, toast } from "./page.js";
import { holdResults } from "./results.js";

const shown = new Map();
let asked = null;

// `game` has paint(), tap(element), pickUp(element), drop(element) and sortKey(code, by).
// It may have press(button), sendTo(card, number) for a digit key, and what news.js asks of a game's motion.js.
export function run(game) {
  function settle() {
    const [before, wasInPlay] = [table.status, isInPlay()];
    readTable();
    if (before.stage !== table.status.stage || wasInPlay !== isInPlay()) expectStrayTap();
    noticeButtons();
    hand.receive();
    if (asked?.dialog.open && asked.position !== position()) asked.dialog.close("");
    room.dataset.here = table.status.here;
    room.dataset.version = table.status.version;
    holdResults(before);
    game.paint();
    readNews(game, { quietly: !("version" in before) });
    announceTurn(before);
    setClock();
    stayAwake(table.status.stage === "playing");
    if (before.stage === "playing" && table.status.stage === "finished") celebrate(90);
  }

  hand.setUp(game);
  settle();
  connect((frame) => {
    const refocus = holdFocus();
    survey(game);
    swapIn(frame);
    settle();
    refocus();
    const notice = byId("notice").textContent;
    if (notice) toast(notice);
    byId("notice").replaceChildren();
    return Boolean(notice);
  });
  watchGestures(game);
  watchButtons(game);
  keepPlace();
}

// A question about a move lasts only as long as the position. Resolves to the value of the button pressed, or to "".
export function askInTurn(dialog) {
  asked = { dialog, position: position() };
  dialog.returnValue = "";
  dialog.showModal();
  expectStrayTap();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

// Not the version, which a mere reaction raises. The hand tells this turn from the player's next.
function position() {
  const { stage, round, phase, turn, seat, here } = table.status;
  return JSON.stringify([stage, round, phase, turn, seat, here, table.offers, hand.cards.map(({ code }) => code).sort()]);
}

// The scroll position and the focused card come back after a reload.
function keepPlace() {
  const { id, scroll, card } = recall("place", {});
  if (id === room.dataset.table) {
    byId("board").scrollTop = scroll;
    if (card) byId("hand").querySelector(`[data-card="${card}"]`)?.focus({ preventScroll: true });
  }
  addEventListener("pagehide", () => {
    const card = byId("hand").contains(document.activeElement) ? document.activeElement.dataset.card : null;
    remember("place", { id: room.dataset.table, scroll: byId("board").scrollTop, card });
  });
}

// A part that has not changed is left alone, even in a frame that holds the whole screen.
function swapIn(frame) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: frame });
  const changed = [...parsed.content.children].filter(({ id, innerHTML }) => {
    const isNew = id === "notice" || shown.get(id) !== innerHTML;
    shown.set(id, innerHTML);
    return isNew && byId(id);
  });
  htmx.swap(room, changed.map((part) => part.outerHTML).join(""), { swapStyle: "none", settleDelay: 0 });
}

// If a swap takes the focused control away, its successor gets the focus, or else the hand.
function holdFocus() {
  const focused = document.activeElement;
  const holder = room.contains(focused) && focused.parentElement.closest("[id]");
  if (!holder) return () => {};
  const { do: action, move: name, seat } = focused.dataset;
  const index = all("button", holder).indexOf(focused);
  return () => {
    if (document.activeElement !== document.body) return;
    const buttons = all("button", holder).filter((button) => button.offsetParent);
    const same = ({ dataset }) => dataset.do === action && dataset.move === name && dataset.seat === seat;
    const successor = action || name ? buttons.find(same) : buttons[Math.min(index, buttons.length - 1)];
    (successor ?? room.querySelector('#hand [tabindex="0"], #sharing button, #actions :is(button, a)'))?.focus({ preventScroll: true });
  };
}

function watchButtons(game) {
  room.addEventListener("click", async ({ target }) => {
    if (target.closest("[data-full-screen]")) document.documentElement.requestFullscreen?.();
    const button = target.closest("[data-do], [data-move]");
    if (!button || (button.dataset.question && !confirm(button.dataset.question))) return;
    button.classList.add("is-waiting");
    await (game.press?.(button) ?? send(button));
    button.classList.remove("is-waiting");
  });
  for (const box of all("[data-preference]")) {
    box.checked = prefers(box.dataset.preference);
    box.addEventListener("change", () => {
      remember(`prefers-${box.dataset.preference}`, box.checked);
      game.paint();
      announceTurn(table.status);
    });
  }
}

// A button's data attributes are its request.
function send(button) {
  const { question, closeDialog, details, ...data } = button.dataset;
  const read = (text) => (/^(\d+|true|false)$/.test(text) ? JSON.parse(text) : text);
  const fields = Object.fromEntries(Object.entries(data).map(([name, text]) => [name, read(text)]));
  if (details) Object.assign(fields, JSON.parse(details));
  if (fields.do === "look") fields.seat ??= null;
  return fields.move ? move([fields], { seat: fields.seat, once: true }) : ask(fields, { once: true });
}
