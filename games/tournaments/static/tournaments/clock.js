// Counts a round's time down from the seconds that the server sent, so a device's own clock does not matter.
const deadlines = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + 1000 * clock.dataset.secondsLeft);
    const left = Math.max(0, Math.round((deadlines.get(clock) - Date.now()) / 1000));
    clock.querySelector(".round-clock__left").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.toggleAttribute("data-up", left === 0);
  }
}

setInterval(tick, 500);
