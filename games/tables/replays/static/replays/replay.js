// Steps through a replay. The server draws each frame; this keeps count of which one is wanted.

const MOVE_EVERY = 1100;
const KEYS = {
  ArrowLeft: ["move", -1],
  ArrowRight: ["move", 1],
  PageUp: ["round", -1],
  PageDown: ["round", 1],
  Home: ["game", -1],
  End: ["game", 1],
};

const [replay, stage, slider, autoplay, spoken] = ["replay", "stage", "position", "autoplay", "spoken"].map((id) =>
  document.getElementById(id),
);
const [first, last] = [Number(slider.min), Number(slider.max)];
const stops = { ...JSON.parse(document.getElementById("stops").textContent), game: [first, last] };
const frame = () => stage.querySelector(".frame").dataset;
const isPlaying = () => autoplay.getAttribute("aria-pressed") === "true";

// `step` is set while the way that was missed is shown instead of the game.
let wanted = { at: Number(frame().at) };
let isFetching = false;
let timer;

// One request at a time, and then one more for wherever the taps have led meanwhile.
async function show(place) {
  wanted = place;
  slider.value = place.at;
  if (isFetching) return;
  isFetching = true;
  const query = new URLSearchParams(place);
  await htmx.ajax("GET", `${replay.dataset.frameUrl}?${query}`, { source: stage, target: stage }).catch(() => {});
  isFetching = false;
  if (wanted !== place) return show(wanted);
  settle();
}

function settle() {
  const { at, step } = frame();
  const hasArrived = Number(at) === wanted.at && step === wanted.step?.toString();
  wanted = step ? { at: Number(at), step: Number(step) } : { at: Number(at) };
  slider.value = at;
  slider.setAttribute("aria-valuetext", document.getElementById("place").textContent.trim());
  spoken.textContent = [...stage.querySelectorAll("[data-spoken]")].map((line) => line.innerText).join(". ");
  play(isPlaying() && hasArrived);
}

function neighbour(by, direction) {
  const { at, step } = wanted;
  if (by === "move" && step !== undefined) {
    const next = step + direction;
    return next >= 0 && next <= Number(frame().steps ?? next) ? { at, step: next } : null;
  }
  const ahead = by === "move" ? [at + direction] : stops[by].filter((stop) => (stop - at) * direction > 0);
  const next = direction > 0 ? ahead[0] : ahead[ahead.length - 1];
  return next >= first && next <= last ? { at: next } : null;
}

function play(isOn) {
  clearTimeout(timer);
  const next = isOn && neighbour("move", 1);
  autoplay.setAttribute("aria-pressed", Boolean(next));
  timer = next ? setTimeout(() => show(next), MOVE_EVERY) : setTimeout(keepAddress, 300);
}

// Only once someone has stopped, since Safari limits how often a page may change its address.
function keepAddress() {
  history.replaceState(null, "", `?at=${wanted.at}`);
}

function goTo(place) {
  play(false);
  if (place) show(place);
}

function togglePlay() {
  if (isPlaying()) return play(false);
  play(false);
  autoplay.setAttribute("aria-pressed", true);
  show(neighbour("move", 1) ?? (wanted.step === undefined ? { at: first } : { ...wanted, step: 0 }));
}

document.addEventListener("click", ({ target }) => {
  const { by, direction, go, showWay } = target.closest("button")?.dataset ?? {};
  if (by) goTo(neighbour(by, Number(direction)));
  if (!go) return;
  goTo(showWay === undefined ? { at: Number(go) } : { at: Number(go), step: 0 });
  replay.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in KEYS) {
    const [by, direction] = KEYS[event.key];
    goTo(neighbour(event.shiftKey && by === "move" ? "turn" : by, direction));
  } else if (event.key === " " && !event.target.closest("button, summary")) {
    togglePlay();
  } else {
    return;
  }
  event.preventDefault();
});

autoplay.addEventListener("click", togglePlay);
slider.addEventListener("input", () => goTo({ at: slider.valueAsNumber }));
// The first frame was drawn before the coach had spoken.
document.getElementById("missed")?.addEventListener("htmx:afterSwap", ({ currentTarget }) => {
  if (!isPlaying() && !currentTarget.querySelector("progress")) show({ ...wanted });
});
