// Counts a round's time down by the server's clock, since a device's own may be wrong.
const offsets = new WeakMap();

function tick() {
  const viewer = document.getElementById("viewer");
  if (!viewer) return;
  if (!offsets.has(viewer)) offsets.set(viewer, viewer.dataset.now - Date.now() / 1000);
  const now = Date.now() / 1000 + offsets.get(viewer);
  for (const clock of document.querySelectorAll("[data-closes-at]")) {
    const left = Math.max(0, Math.round(clock.dataset.closesAt - now));
    clock.querySelector(".round-clock__left").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.toggleAttribute("data-up", left === 0);
  }
}

tick();
setInterval(tick, 500);
document.addEventListener("htmx:afterSwap", tick);
