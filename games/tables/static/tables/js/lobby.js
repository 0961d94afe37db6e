// The lobby is drawn anew after every change, anyone's. This keeps that from costing a tap or a typed setting.

const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };
const seats = document.getElementById("seats");

// The second half of a double tap would repeat the first, or land on whatever has slid in under the finger.
// So a tapped spot is dead until the answer has been on show for a moment, however long it takes to come.
let last, byTouch;
let changedAt = 0; // a page's clock starts at the tap that led to it

function isSecondHalf({ clientX, clientY, timeStamp, detail }, button) {
  const isWaiting = seats.matches(".htmx-request");
  if (isWaiting && button === last?.button) return true;
  if (detail === 0) return false; // a key
  const isNear = !last || Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE_TAP.pixels;
  if (!byTouch) return isNear && detail > 1;
  return isNear && (isWaiting || timeStamp - changedAt < DOUBLE_TAP.milliseconds);
}

addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#seats button");
    const question = button?.dataset.question;
    if (isSecondHalf(event, button) || (question && !confirm(question))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (button) {
      last = { button, x: event.clientX, y: event.clientY };
      changedAt = event.timeStamp;
    }
  },
  true,
);
seats.addEventListener("htmx:afterRequest", ({ timeStamp }) => (changedAt = timeStamp));

// Settings that someone else has saved come in, and those that are being changed here stay as they are.
const isEdited = (input) =>
  ["checkbox", "radio"].includes(input.type) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target: shown, fragment: fresh } = detail;
  if (shown.querySelector(".errorlist") || fresh.innerHTML === shown.innerHTML) {
    detail.shouldSwap = false;
    return;
  }
  const inputs = [...shown.querySelectorAll("input")];
  const edited = new Set(inputs.filter(isEdited).map(({ name }) => name));
  for (const { id, checked, value } of inputs.filter(({ name }) => edited.has(name))) {
    Object.assign(fresh.querySelector(`#${id}`) ?? {}, { checked, value }); // other rules may have fewer rounds
  }
});
