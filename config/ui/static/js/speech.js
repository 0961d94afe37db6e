// Says things aloud in the page's language, if the device has a voice for it.

const synthesis = window.speechSynthesis;
const language = document.documentElement.lang;
const CODES = { nb: ["nb", "no"] }[language] ?? [language];
const JOKE_VOICE = /eloquence|speech\.synthesis\.voice/; // Safari lists Bubbles and Zarvox among the others

const tagOf = (voice) => voice.lang.replace("_", "-"); // Android writes nb_NO
const merit = (voice) => 4 * !JOKE_VOICE.test(voice.voiceURI) + 2 * (tagOf(voice) === navigator.language) + voice.default;

// Only a voice on the device: any other would send a hint's cards to its maker's server.
function bestVoice() {
  const voices = synthesis?.getVoices().filter((voice) => voice.localService && CODES.includes(tagOf(voice).split("-")[0]));
  return voices?.sort((one, other) => merit(other) - merit(one))[0];
}

// Calls back with whether there is a voice, now and as they load. Safari does not always say when they have.
export function watchVoices(tell) {
  const look = () => tell(Boolean(bestVoice()));
  synthesis?.addEventListener?.("voiceschanged", look);
  addEventListener("click", look);
  look();
}

// After whatever is being said. Before the first tap a browser says nothing, and `onstart` never comes.
export function say(sentences, onstart) {
  const voice = bestVoice();
  if (!voice) return;
  for (const sentence of sentences) {
    synthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { voice, lang: tagOf(voice), rate: 0.95, onstart }));
  }
}

export const hush = () => synthesis?.cancel();
export const isSpeaking = () => Boolean(synthesis?.speaking);

// An element as it is read out: a card or another picture by its name.
export function wordsOf(element) {
  const copy = element.cloneNode(true);
  for (const picture of copy.querySelectorAll("[aria-label]")) picture.replaceWith(` ${picture.getAttribute("aria-label")}, `);
  for (const unread of copy.querySelectorAll("[aria-hidden], [hidden], button")) unread.remove();
  return copy.textContent.replace(/\s+/g, " ").replace(/^ |,? $/g, "");
}

addEventListener("pagehide", hush);
