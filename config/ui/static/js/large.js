// The Large switch takes effect at once, while htmx has the server remember it.

const root = document.documentElement;

function show(isLarge) {
  for (const box of document.querySelectorAll("[data-large]")) box.checked = isLarge;
  if (isLarge === (root.dataset.size === "large")) return;
  if (isLarge) root.dataset.size = "large";
  else delete root.dataset.size;
  dispatchEvent(new Event("resize")); // for whatever lays itself out by measuring
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-large]")) return;
  // The server's lasting cookie may come too late for the next page, or never.
  document.cookie = `size=large; path=/; samesite=lax${target.checked ? "" : "; max-age=0"}`;
  show(target.checked);
});

// Back may bring a page from before the switch was turned.
addEventListener("pageshow", () => show(document.cookie.split("; ").includes("size=large")));
