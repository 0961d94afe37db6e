// Keeps a page fresh. An element with data-live="<family id>" opens the family's socket, and
// whatever has hx-trigger="family-changed from:body" then fetches itself when something changes.

import { Socket } from "./socket.js";

const CATCH_UP_EVERY = 60_000;
const family = document.querySelector("[data-live]")?.dataset.live;

if (family) {
  let pending;
  const refresh = () => {
    pending ??= setTimeout(() => {
      pending = undefined;
      document.body.dispatchEvent(new CustomEvent("family-changed"));
    }, 100);
  };
  const socket = new Socket(`/ws/family/${family}/`, {
    onOpen() {
      document.documentElement.dataset.connection = "online";
      refresh();
    },
    onMessage: (text) => text === "changed" && refresh(),
    onClose: () => (document.documentElement.dataset.connection = "offline"),
  });
  // A broadcast can be lost, and some proxies let no socket through at all.
  setInterval(() => document.hidden || refresh(), CATCH_UP_EVERY);
  setInterval(() => document.hidden || socket.isOpen || refresh(), CATCH_UP_EVERY / 12);
}
