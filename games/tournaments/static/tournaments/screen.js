import "../js/on_show.js";

// Nobody scrolls a projector: what does not fit is shown a page at a time.
const PAGE_MS = 9000;
const OVERLAP = 0.8;

function turnPages() {
  for (const pane of document.querySelectorAll("[data-pages]")) {
    const step = pane.clientHeight * OVERLAP;
    const pages = Math.ceil((pane.scrollHeight - pane.clientHeight) / step) + 1;
    if (!pane.matches(":focus")) pane.scrollTop = (Math.floor(Date.now() / PAGE_MS) % pages) * step;
  }
}

setInterval(turnPages, 1000);
document.addEventListener("htmx:afterSwap", turnPages);
