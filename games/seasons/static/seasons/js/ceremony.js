// The ceremony's page. The server says what is on the stage; this adds the sound, the keys and the taps.

import "../../js/fit.js";
import "../../js/on_show.js";
import { isHushed, isSoundOn, perform, setSound } from "./band.js";

const SETTLE = 700; // ms in which a new step takes no tap: it was meant for the step before
const KEYS = { ArrowRight: "next", PageDown: "next", " ": "next", Enter: "next", ArrowLeft: "back", PageUp: "back" };
const byId = (id) => document.getElementById(id);
let drumRoll;

// The answer is not in the page while the drums roll, so it is fetched when they stop.
function awaitAnswer() {
  const { wait } = byId("stage").dataset;
  clearTimeout(drumRoll);
  if (wait) drumRoll = setTimeout(() => document.body.dispatchEvent(new CustomEvent("family-changed")), wait * 1000);
}

function settle() {
  for (const button of document.querySelectorAll('.remote [name="do"]:not([aria-disabled])')) {
    button.setAttribute("aria-disabled", "true");
    button.dataset.settling = "";
    setTimeout(() => button.removeAttribute("aria-disabled"), SETTLE);
  }
}

function showSound() {
  byId("sound").setAttribute("aria-checked", isSoundOn());
  byId("hushed")?.toggleAttribute("hidden", !isHushed());
}

byId("show").addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "show") return;
  byId("said").textContent = byId("scene").innerText;
  awaitAnswer();
  settle();
  perform(byId("stage").dataset);
});

byId("show").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches('[aria-disabled="true"]')) event.preventDefault();
  else if (button?.dataset.question && !confirm(button.dataset.question)) event.preventDefault();
  else if (event.target.closest("#stage")) byId("next")?.click();
});

document.addEventListener("keydown", (event) => {
  const isForFocused = [" ", "Enter"].includes(event.key) && event.target.closest("a, button");
  const isChord = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in KEYS) || isForFocused || isChord || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (!event.repeat) byId(KEYS[event.key])?.click();
});

byId("sound").addEventListener("click", () => setSound(!isSoundOn()));
document.addEventListener("sound-changed", showSound);

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

awaitAnswer();
showSound();
