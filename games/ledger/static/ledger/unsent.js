// Tells of the family's pad entries that this device still holds. Only their own pad can send them.

import { storage } from "../js/storage.js";

const { keys, recall, remember } = storage("kortkveld-pad-");
const template = document.getElementById("unsent-entries");
const { family, pad, sure } = template.dataset;
const openPad = document.getElementById("pad")?.dataset.id;
// A table or a big screen fills the window, so a notice above it would push the hand out of sight.
const hasRoom = !document.body.matches(".page-full");

for (const key of keys()) {
  const entries = recall(key, []);
  const first = entries[0]; // a half-typed sum is stored as text, and has no family
  if (!hasRoom || first?.family !== family || first.game === openPad) continue;
  const notice = template.content.firstElementChild.cloneNode(true);
  notice.querySelector("span").textContent = entries.map(({ title }) => title).join(" · ");
  notice.querySelector("a").href = pad.replace("/0/", `/${first.game}/`);
  notice.querySelector("button").addEventListener("click", () => {
    if (!confirm(sure)) return;
    remember(key, null);
    notice.remove();
  });
  template.before(notice);
}
