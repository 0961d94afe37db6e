// Reads aloud what the table asks of this player: prompts, hints, the tutorial, questions and refusals.

import { hush, isSpeaking, say, watchVoices, wordsOf } from "../../js/speech.js";
import { all, byId, recall, remember, room, table } from "./page.js";

const isOn = () => recall("prefers-aloud", false);
const coaching = () => all(".coach__text :is(p, li)").map(wordsOf);
const prompt = () => wordsOf(byId("prompt"));
// That somebody else is playing is not worth saying.
const concernsMe = () => table.status.here || table.status.stage !== "playing" || byId("actions").querySelector("button:enabled");

let last = { coach: [], prompt: "", turn: "" };
let promptsThisTurn = new Set();
let isCoaching = false;
let hasBeenHeard = false;

function read(sentences, { asCoach = false, waits = false } = {}) {
  if (!isOn() || document.hidden) return;
  if (!waits) hush();
  isCoaching = asCoach;
  say(sentences, () => (hasBeenHeard = true));
}

function readWhatIsNew() {
  const { round, turn, ack } = table.status;
  const [before, now] = [last, { coach: coaching(), prompt: prompt(), turn: `${round} ${turn}` }];
  last = now;
  if (now.turn !== before.turn) promptsThisTurn = new Set();
  const advice = now.coach.filter((sentence) => !before.coach.includes(sentence));
  const isMidAdvice = isCoaching && isSpeaking() && now.coach.length > 0;
  if (advice.length) {
    read(advice, { asCoach: true, waits: isMidAdvice && !ack }); // the computer's move does not cut a lesson short
  } else if (!isMidAdvice && (now.prompt !== before.prompt || now.coach.length < before.coach.length)) {
    const isWorthSaying = concernsMe() && now.prompt !== before.prompt && !promptsThisTurn.has(now.prompt);
    read(isWorthSaying ? [now.prompt] : []);
  }
  promptsThisTurn.add(now.prompt);
  showSwitches();
}

function readAgain() {
  const advice = coaching();
  read(advice.length ? advice : [prompt()], { asCoach: advice.length > 0 });
}

function showSwitches() {
  byId("aloud").checked = isOn();
  for (const button of all("button[data-aloud]")) button.setAttribute("aria-pressed", isOn());
}

// A dialog that no button opens is a question about a move.
function readQuestion([{ target }]) {
  if (!target.matches("dialog[open]") || room.querySelector(`[data-open-dialog="${target.id}"]`)) return;
  read(all("h2, p", target).map(wordsOf).filter(Boolean));
}

// An iPad speaks only once it has been asked to within a tap, so the first tap reads what is on the screen.
function tapped({ target }) {
  const isSwitch = target.closest("[data-aloud]");
  if (isSwitch) {
    remember("prefers-aloud", !isOn());
    showSwitches();
    hush();
  }
  if (isSwitch || target.closest("#prompt, .coach__text") || (!hasBeenHeard && !isSpeaking())) readAgain();
}

const observe = (element, react, options = { childList: true }) => new MutationObserver(react).observe(element, options);

watchVoices((hasVoice) => document.documentElement.toggleAttribute("data-has-voice", hasVoice));
observe(room, readWhatIsNew, { attributeFilter: ["data-version"] }); // set by every frame
observe(room, readQuestion, { attributeFilter: ["open"], subtree: true });
observe(byId("toast"), () => byId("toast").textContent && read([byId("toast").textContent]));
room.addEventListener("click", tapped);
readWhatIsNew();
