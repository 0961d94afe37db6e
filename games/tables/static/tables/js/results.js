// The summary at the end of a round. It waits beside the table for a moment, so that everyone sees the last cards.

import { byId, table } from "./page.js";

const HOLD = 4000;
const toggle = byId("results-toggle");
let holding;

function showTable(isShown) {
  clearTimeout(holding);
  byId("results").classList.toggle("is-aside", isShown);
}

export function holdResults(before) {
  const { round, phase } = table.status;
  if (!byId("summary").firstElementChild) showTable(false);
  else if (round > before.round && phase !== before.phase) {
    showTable(true);
    holding = setTimeout(showTable, HOLD, false);
  }
}

toggle?.addEventListener("click", () => showTable(!byId("results").classList.contains("is-aside")));
