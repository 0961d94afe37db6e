// Keeps a page fresh. An element with data-live="<family id>" opens the family's socket, and
// whatever has hx-trigger="family-changed from:body" then fetches itself when something changes.
// Since a broadcast can be lost, it also does so every minute, or every data-live-every seconds.

import { Socket } from "./socket.js";

const ANSWER_WITHIN = 8_000;
const { live: family, liveEvery = 60 } = document.querySelector("[data-live]")?.dataset ?? {};
const lastShown = new Map();
let pending;

function refresh() {
  pending ??= setTimeout(() => {
    pending = undefined;
    document.body.dispatchEvent(new CustomEvent("family-changed"));
  }, 100);
}

function showConnection(isUp) {
  document.documentElement.dataset.connection = isUp ? "online" : "offline";
}

const isRefresh = (request) => request?.triggeringEvent?.type === "family-changed";

// Swapping in the same thing again would only cost a screen reader its place.
function skipIfUnchanged({ detail }) {
  if (!isRefresh(detail.requestConfig)) return lastShown.clear();
  const key = `${detail.requestConfig.path}#${detail.target.id}`;
  if (lastShown.get(key) === detail.serverResponse) detail.shouldSwap = false;
  else if (detail.shouldSwap) lastShown.set(key, detail.serverResponse);
}

if (family) {
  const refreshIfSeen = () => document.hidden || refresh();
  // Some proxies let no socket through. Each failed try then fetches instead, and only a failed fetch means offline.
  new Socket(`/ws/family/${family}/`, {
    onOpen() {
      showConnection(true);
      refresh();
    },
    onMessage: (text) => text === "changed" && refresh(),
    onClose: refreshIfSeen,
  });
  setInterval(refreshIfSeen, liveEvery * 1000);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isRefresh(detail)) detail.timeout = ANSWER_WITHIN;
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (isRefresh(detail.requestConfig)) showConnection(detail.xhr.status > 0 && detail.xhr.status < 502);
  });
  document.addEventListener("htmx:beforeSwap", skipIfUnchanged);
}
