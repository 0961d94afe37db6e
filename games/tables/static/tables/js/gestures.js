// Tapping, dragging and the keyboard all end in the same calls to the game.

import { cardLike } from "./flight.js";
import { buttonOf, byId, room } from "./page.js";

const DRAG_AFTER = 9; // pixels; a shaky finger is still a tap
const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };

export function watchGestures(game) {
  ignoreDoubleTaps();
  let press = null;
  let justDragged = false;

  room.addEventListener("click", ({ target, detail }) => {
    if (justDragged || target.closest("dialog, [data-do], [data-move]")) return;
    game.tap(target);
    game.paint();
    const byKeyboard = detail === 0 && target.matches(".is-chosen, [data-handle]");
    const lit = byKeyboard && room.querySelector(".is-lit");
    if (lit) buttonOf(lit).focus();
  });

  room.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || target.closest("dialog")) return;
    room.querySelector(".is-chosen")?.focus();
    game.tap(room);
    game.paint();
  });

  room.addEventListener("pointerdown", ({ target, clientX, clientY, button, isPrimary }) => {
    justDragged = false;
    const handle = target.closest("button.card, [data-handle]");
    if (handle && isPrimary && button === 0 && !press?.ghost) press = { handle, x: clientX, y: clientY };
  });

  addEventListener("pointermove", ({ clientX, clientY, isPrimary }) => {
    if (!press || !isPrimary) return;
    if (!press.ghost && Math.hypot(clientX - press.x, clientY - press.y) > DRAG_AFTER) lift();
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

// A button's tap changes the screen, so the second half of a double tap would land on whatever came in its place.
function ignoreDoubleTaps() {
  let last, byTouch;
  room.addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
  room.addEventListener(
    "click",
    (event) => {
      const { clientX: x, clientY: y, timeStamp: at, detail } = event;
      const button = event.target.closest("[data-do], [data-move]");
      const action = button?.dataset.do ?? button?.dataset.move;
      const isQuick = last && at - last.at < DOUBLE_TAP.milliseconds && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
      const mayRepeat = action === last?.action && ["undo", "hint"].includes(action);
      if (isQuick && !mayRepeat && (byTouch ? detail > 0 : detail > 1)) event.stopImmediatePropagation();
      else last = button && { x, y, at, action };
    },
    true,
  );
}
