// The sounds of cards on a table. They are made on the spot, so there is nothing to download.

import { prefers } from "./page.js";

// A sound is a handful of grains. Each swells for `attack` seconds and dies away within `length`, while its pitch glides.
// Paper is noise in a band round the pitch; wood and the chimes are pure tones.
const paper = (start, length, pitch, loudness, attack = 0.002) => ({ isNoise: true, start, length, pitch, loudness, attack });
const tone = (start, length, pitch, loudness) => ({ start, length, pitch: [pitch, pitch], loudness, attack: 0.002 });

const pat = (start, force) => [paper(start, 0.05, [2600, 1500], 0.5 * force), paper(start, 0.09, [420, 260], 1.1 * force)];
const rap = (start, pitch) => [
  paper(start, 0.025, [1900, 1100], 0.5),
  ...[[1, 0.16, 0.3], [2.3, 0.1, 0.26], [3.9, 0.06, 0.16], [6.1, 0.035, 0.08]].map(([mode, length, loudness]) => tone(start, length, pitch * mode, loudness)),
];
const chime = (start, pitch, length = 0.5) => [tone(start, length, pitch, 0.2), tone(start, length / 5, pitch * 4, 0.04)];
const riffle = Array.from({ length: 24 }, (_, card) => paper(0.34 * (card / 24) ** 0.8, 0.022, [3000 + (card % 3) * 500, 2200], 0.35));

const SOUNDS = {
  deal: [paper(0, 0.08, [5200, 2600], 0.26, 0.012)],
  slide: [paper(0, 0.3, [1700, 4200], 0.13, 0.08)],
  land: pat(0, 1),
  gather: [paper(0, 0.42, [3400, 1300], 0.2, 0.16), ...pat(0.3, 0.6)],
  shuffle: [...riffle, paper(0.32, 0.2, [2000, 4000], 0.16, 0.05), ...pat(0.48, 0.7)],
  knock: [...rap(0, 196), ...rap(0.16, 184)],
  tick: [paper(0, 0.015, [3200, 3200], 0.3), tone(0, 0.05, 1250, 0.16)],
  hurry: [0, 0.16, 0.32].flatMap((start) => chime(start, 740, 0.2)),
  turn: [...chime(0, 660), ...chime(0.13, 880, 0.7)],
  fanfare: [...[523, 659, 784].flatMap((pitch, note) => chime(note * 0.13, pitch)), ...chime(0.39, 1047, 1.1)],
};

const noises = new WeakMap();
let audio;

// A browser allows sound only after a touch or a key. An open audio device costs battery even in silence.
function unlock() {
  if (prefers("sound")) (audio ??= new AudioContext()).resume();
  else audio?.suspend();
}
for (const gesture of ["click", "touchend", "keydown", "change"]) addEventListener(gesture, unlock);

// Sounds given to a stopped device would all come at once when it starts again.
export function play(name, milliseconds = 0) {
  if (prefers("sound") && audio?.state === "running") perform(audio, SOUNDS[name], audio.currentTime + milliseconds / 1000);
}

function perform(context, grains, time) {
  const chance = 0.9 + Math.random() * 0.2; // no two cards sound quite alike
  for (const { isNoise, start, length, pitch, loudness, attack } of grains) {
    const [at, volume] = [time + start, context.createGain()];
    const source = isNoise ? new AudioBufferSourceNode(context, { buffer: noiseFor(context), loop: true }) : context.createOscillator();
    const voice = isNoise ? source.connect(new BiquadFilterNode(context, { type: "bandpass", Q: 0.9 })) : source;
    const [first, last] = pitch.map((hertz) => hertz * (isNoise ? chance : 1));
    voice.frequency.setValueAtTime(first, at).exponentialRampToValueAtTime(last, at + length);
    volume.gain.value = 0;
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + attack).exponentialRampToValueAtTime(loudness / 100, at + length);
    voice.connect(volume).connect(context.destination);
    source.start(at, Math.random());
    source.stop(at + length);
  }
}

function noiseFor(context) {
  if (!noises.has(context)) {
    const second = context.createBuffer(1, context.sampleRate, context.sampleRate);
    second.copyToChannel(Float32Array.from({ length: second.length }, () => Math.random() * 2 - 1), 0);
    noises.set(context, second);
  }
  return noises.get(context);
}
