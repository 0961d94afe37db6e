// The settings form shows only the chosen game's house rules.
function showRules() {
  const kind = document.querySelector('[name="kind"]:checked')?.value;
  for (const rules of document.querySelectorAll(".game-rules")) rules.hidden = !rules.classList.contains(`rules-${kind}`);
}

showRules();
document.addEventListener("change", showRules);
window.addEventListener("pageshow", showRules); // going back to the page restores the choice without a change
