// Tapping, dragging and the keyboard all end in the same calls to the game.

import { cardLike } from "./flight.js";
import * as hand from "./hand.js";
import { all, buttonOf, byId, room, table } from "./page.js";

const DRAG_AFTER = 9; // pixels; a shaky finger is still a tap
const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };

let last; // the latest tap that changed the screen: { at, x, y, action }, without a place if the whole screen changed
const buttons = { moves: "", changedAt: -Infinity };

export function watchGestures(game) {
  ignoreDoubleTaps();
  let press = null;
  let justDragged = false;

  room.addEventListener("click", ({ target, detail }) => {
    if (justDragged || target.closest("dialog, [data-do], [data-move]")) return;
    const inHand = Boolean(hand.cardOf(target));
    if (!inHand) hand.closeRanks();
    game.tap(target);
    game.paint();
    if (detail === 0 && (inHand || target.closest("#board, #slots"))) moveFocusOn(target);
  });

  room.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    const lit = table.lit.map(buttonOf);
    if (step && lit.includes(target)) {
      event.preventDefault();
      lit.at((lit.indexOf(target) + step) % lit.length).focus();
    } else if (key === "Escape") {
      room.querySelector(".is-chosen")?.focus();
      hand.closeRanks();
      game.tap(room);
      game.paint();
    } else if (/^[1-9]$/.test(key) && !event.repeat && hand.cardOf(target) && game.sendTo?.(hand.cardOf(target), key - 1)) {
      game.paint();
      hand.focus();
    }
  });

  room.addEventListener("pointerdown", ({ target, clientX, clientY, button, isPrimary }) => {
    justDragged = false;
    const handle = target.closest("button.card, [data-handle]");
    if (handle && isPrimary && button === 0 && !press?.ghost) press = { handle, x: clientX, y: clientY };
  });

  addEventListener("pointermove", ({ clientX, clientY, isPrimary, pointerType }) => {
    if (!press || !isPrimary) return;
    const [across, down] = [Math.abs(clientX - press.x), Math.abs(clientY - press.y)];
    if (!press.ghost && Math.hypot(across, down) > DRAG_AFTER) {
      const isSwipe = pointerType !== "mouse" && down > across && getComputedStyle(press.handle).touchAction === "pan-y";
      if (isSwipe) release(); // the browser is about to scroll
      else lift();
    }
    if (press?.ghost) press.ghost.style.translate = `calc(${clientX}px - 50%) calc(${clientY}px - 60%)`;
  });

  addEventListener("pointerup", ({ clientX, clientY, isPrimary }) => {
    if (!isPrimary) return;
    const wasDragging = press?.ghost;
    release();
    if (!wasDragging) return;
    justDragged = true;
    setTimeout(() => (justDragged = false));
    game.drop(document.elementFromPoint(clientX, clientY) ?? room);
    hand.closeRanks();
    game.paint();
  });

  addEventListener("pointercancel", release);

  function lift() {
    const card = game.pickUp(press.handle);
    if (!card) return release();
    Object.assign(press, { card, ghost: byId("sky").appendChild(cardLike(card.dataset.card, card)) });
    card.classList.add("is-lifted");
    game.paint();
  }

  function release() {
    press?.ghost?.remove();
    press?.card?.classList.remove("is-lifted");
    press = null;
  }
}

// From a chosen card to the first place where it fits, and from there back to the hand.
function moveFocusOn(tapped) {
  if (!tapped.matches(".is-chosen, [data-handle]")) {
    if (!tapped.matches(".tool") && !room.querySelector(".is-chosen")) hand.focus();
  } else if (table.lit.length) buttonOf(table.lit[0]).focus();
}

// Something new has come under the finger, wherever that is: the table itself, a deal, a summary or a question.
export function expectStrayTap() {
  last = { at: new Event("now").timeStamp };
}

// One set of moves has given way to another, as when a second player knocks, so a tap may be meant for a button that has gone.
export function noticeButtons() {
  const before = buttons.moves;
  buttons.moves = all("#actions [data-move]").map(({ dataset }) => [dataset.move, dataset.to, dataset.seat]).join();
  if (before && before !== buttons.moves) buttons.changedAt = new Event("now").timeStamp;
}

// A button's tap changes the screen, so the second half of a double tap would land on whatever came in its place.
function ignoreDoubleTaps() {
  let byTouch;
  room.addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
  room.addEventListener(
    "click",
    (event) => {
      const { clientX: x, clientY: y, timeStamp: at, detail } = event;
      const button = event.target.closest("[data-do], [data-move]");
      const action = button?.dataset.do ?? button?.dataset.move;
      const isNear = last && Math.hypot(x - (last.x ?? x), y - (last.y ?? y)) < DOUBLE_TAP.pixels;
      const isQuick = isNear && at - last.at < DOUBLE_TAP.milliseconds;
      const mayRepeat = action === last?.action && ["undo", "hint"].includes(action);
      const isDisplaced = button?.matches("#actions [data-move]") && at - buttons.changedAt < DOUBLE_TAP.milliseconds;
      if (((isQuick && !mayRepeat) || isDisplaced) && (byTouch ? detail > 0 : detail > 1)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else last = button && { x, y, at, action };
    },
    true,
  );
}
