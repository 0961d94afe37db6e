// A tap that changes what lies under the finger is shielded for a moment, so that a double tap counts once.
// Safari numbers every tap 1, so only time and place tell the second half of a double tap from a new tap.

const DOUBLE_TAP = 500;
const CLICK_FOLLOWS = 50;
const LONGEST_TAP = 2_000;
const shield = Object.assign(document.createElement("div"), { className: "tap-shield", popover: "manual" });
const openDialog = () => document.querySelector("dialog[open]");
const waiting = [];
let dialogBefore;
let timer;
let pressTimer;

export function shieldTap({ clientX, clientY, detail }) {
  if (!detail) return; // a key was pressed
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  raise();
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), DOUBLE_TAP);
}

// Resolves when no tap is under way. A button that is replaced between press and release gets no click.
export const tapEnded = () => pressTimer && new Promise((resolve) => waiting.push(resolve));

export function showDialog(dialog) {
  dialog.showModal();
  if (shield.isConnected) raise();
}

// Everything outside a modal dialog is inert, so the shield goes inside it.
function raise() {
  (openDialog() ?? document.body).append(shield);
  shield.showPopover?.();
}

function pressFor(time) {
  clearTimeout(pressTimer);
  pressTimer = setTimeout(() => {
    pressTimer = null;
    for (const resolve of waiting.splice(0)) resolve();
  }, time);
}

addEventListener("pointerdown", () => pressFor(LONGEST_TAP)); // a menu or another window may take the release
for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => pressFor(CLICK_FOLLOWS));
shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where it is
addEventListener("click", () => (dialogBefore = openDialog()), { capture: true });
addEventListener("click", (event) => openDialog() !== dialogBefore && shieldTap(event));
