// The settings form shows only the chosen game's house rules, and a preset fills in the fields that set the length.

const form = document.getElementById("tournament_form");
const presets = document.getElementById("presets");
const all = (selector) => [...form.querySelectorAll(selector)];
const edited = new Set(); // the names of the fields changed by hand while new presets were on their way
let chosen;

function showRules() {
  const kind = form.querySelector('[name="kind"]:checked')?.value;
  for (const rules of all(".game-rules")) rules.hidden = !rules.classList.contains(`rules-${kind}`);
}

// Each field that the preset has a say in, with the property to set and its value.
function settingsOf(preset) {
  return Object.entries(JSON.parse(preset.dataset.values)).flatMap(([key, value]) => {
    const texts = [value ?? ""].flat().map(String);
    return all(`[name="${key}"]`).map((field) =>
      field.matches("[type=radio], [type=checkbox]") ? [field, "checked", texts.includes(field.value)] : [field, "value", texts[0]],
    );
  });
}

function fillIn(preset) {
  for (const [field, property, value] of settingsOf(preset)) field[property] = value;
  [preset.checked, chosen] = [true, preset.id];
  form.dispatchEvent(new Event("input")); // for the forecast
}

// A preset stays ticked only while the fields are as it has them.
function tickPreset() {
  for (const preset of all("[name=preset]")) preset.checked = settingsOf(preset).every(([field, property, value]) => field[property] === value);
  chosen = form.querySelector("[name=preset]:checked")?.id;
}

function refit() {
  edited.clear();
  htmx.trigger(presets, "refit");
}

function keepChoice() {
  const preset = chosen && document.getElementById(chosen);
  if (preset && !settingsOf(preset).some(([field]) => edited.has(field.name))) fillIn(preset);
  else tickPreset();
}

form.addEventListener("input", ({ target }) => {
  showRules();
  if (!presets || target === form || target.matches("[name$=rule_set]")) return;
  if (target.matches("[name=preset]")) fillIn(target);
  else if (target.matches("[name=family], [name=kind], [name=expected]")) refit();
  else if (target.closest(".more-settings")) {
    edited.add(target.name);
    tickPreset();
  }
});

form.addEventListener("htmx:afterSwap", ({ target }) => {
  showRules();
  if (target === presets) keepChoice();
  else if (presets && target.matches(".game-rules")) refit();
});

// Going back to the page restores the fields without an event.
addEventListener("pageshow", () => {
  showRules();
  tickPreset();
});
showRules();
