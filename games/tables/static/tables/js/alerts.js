// Calling the player: by sound, vibration and the tab's title.

import { prefers, room, table } from "./page.js";
import { play } from "./sounds.js";

const plainTitle = document.title;

// A browser allows vibration only after a touch or a key.
export function buzz(pattern) {
  if (prefers("vibration") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

export function announceTurn(before) {
  const { here, turn } = table.status;
  document.title = here && prefers("title") ? `● ${room.dataset.yourTurn} · ${plainTitle}` : plainTitle;
  if (!here || !("version" in before) || (before.here && before.turn === turn)) return;
  play("turn");
  buzz([90, 60, 90]);
}
