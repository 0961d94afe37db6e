// The dialog for standing knocks. The list in it comes from the server, like any other part of the screen.

import { ask } from "../tables/js/link.js";
import { byId, room, table } from "../tables/js/page.js";
import { JOKER } from "./melds.js";

const dialog = byId("wishes");
const form = dialog.querySelector("form");
let seat;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { rank, suit } = form.elements;
  ask({ do: "wish", wish: rank.value === JOKER ? JOKER : rank.value + suit.value, stands: true });
  form.reset();
});

// The next player at a shared device must not find a choice half made.
dialog.addEventListener("close", () => form.reset());
new MutationObserver(() => {
  if (seat !== table.status.seat) dialog.close();
  seat = table.status.seat;
}).observe(room, { attributeFilter: ["data-version"] });
seat = table.status.seat;
