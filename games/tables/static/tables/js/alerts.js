// Sound, vibration and the tab's title. The sounds are made on the spot, so there is nothing to download.

import { prefers, room, table } from "./page.js";

// Each note is [start, length, first pitch, last pitch, loudness], in seconds and hertz.
export const SOUNDS = {
  turn: [[0, 0.25, 660, 660, 0.2], [0.13, 0.45, 880, 880, 0.2]],
  card: [[0, 0.04, 900, 300, 0.08]],
  fanfare: [[0, 0.2, 523, 523, 0.2], [0.13, 0.2, 659, 659, 0.2], [0.26, 0.2, 784, 784, 0.2], [0.39, 0.7, 1047, 1047, 0.2]],
};
const plainTitle = document.title;
let audio;
let isTouched = false;

// A browser allows sound and vibration only after a touch or a key. An open audio device costs battery even in silence.
function unlock() {
  isTouched = true;
  if (prefers("sound")) (audio ??= new AudioContext()).resume();
  else audio?.suspend();
}
for (const gesture of ["click", "touchend", "keydown", "change"]) addEventListener(gesture, unlock);

export function play(notes) {
  if (!prefers("sound") || !audio) return;
  for (const [start, length, first, last, loudness] of notes) {
    const [tone, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + start];
    tone.type = "triangle";
    tone.frequency.setValueAtTime(first, at).exponentialRampToValueAtTime(last, at + length);
    volume.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

export function announceTurn(before) {
  const { here, turn } = table.status;
  document.title = here && prefers("title") ? `● ${room.dataset.yourTurn} · ${plainTitle}` : plainTitle;
  if (!here || !("version" in before) || (before.here && before.turn === turn)) return;
  play(SOUNDS.turn);
  if (prefers("vibration") && isTouched) navigator.vibrate?.([90, 60, 90]);
}
