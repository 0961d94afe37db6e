// What a live update must not disturb, and the one thing in it that must be noticed.
const scrolled = new Map();
const boxes = () => document.querySelectorAll("#live :is(.bracket, .table-box)[id]");
const myTable = () => document.getElementById("your-table");
let knownTable = myTable()?.href;

// The server sends everybody the same tables and standings.
function markViewer() {
  const entry = document.getElementById("viewer")?.dataset.entry;
  document.querySelectorAll(`[data-entrant="${entry}"]`).forEach((line) => line.classList.add("is-me"));
}

markViewer();
document.addEventListener("htmx:beforeSwap", () => boxes().forEach((box) => scrolled.set(box.id, box.scrollLeft)));

document.addEventListener("htmx:afterSwap", () => {
  boxes().forEach((box) => (box.scrollLeft = scrolled.get(box.id) ?? 0));
  markViewer();
  const link = myTable();
  if (link && link.href !== knownTable) {
    const panel = link.closest("section");
    document.getElementById("announcement").textContent = panel.querySelector("div").innerText;
    panel.scrollIntoView({ block: "center" });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
  knownTable = link?.href;
});
