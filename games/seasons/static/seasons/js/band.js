// The ceremony's band: drums, bells, brass and applause, all made on the spot.

import { storage } from "../../js/storage.js";

const { recall, remember } = storage("kortkveld:");
const [G4, C5, E5, G5, A5, B5, C6, E6] = [392, 523, 659, 784, 880, 988, 1047, 1319];
let audio;
let hiss;
let output; // one for each step, so that the next can cut it short

export const isSoundOn = () => recall("prefers-sound", true);
// A browser may allow sound only after a touch or a key, which a TV has not had.
export const isHushed = () => isSoundOn() && audio?.state !== "running";

export function setSound(isOn) {
  remember("prefers-sound", isOn);
  if (!isOn) output?.disconnect();
  wake();
}

function wake() {
  const tell = () => document.dispatchEvent(new CustomEvent("sound-changed"));
  if (isSoundOn()) {
    audio ??= Object.assign(new AudioContext(), { onstatechange: tell });
    audio.resume();
  } else {
    audio?.suspend();
  }
  tell();
}

for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, wake);
wake();

// Sounds the source through a filter, from `at` seconds from now, and lets it die away.
function strike(source, { at, length, loudness, filter, hertz, attack = 0.003 }) {
  const [shape, volume, start] = [audio.createBiquadFilter(), audio.createGain(), audio.currentTime + at];
  shape.type = filter;
  shape.frequency.value = hertz;
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + attack);
  volume.gain.exponentialRampToValueAtTime(0.002, start + length);
  source.connect(shape).connect(volume).connect(output);
  source.start(start, Math.random());
  source.stop(start + length);
}

function noise(how) {
  if (!hiss) {
    hiss = audio.createBuffer(1, 2 * audio.sampleRate, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
  }
  strike(Object.assign(audio.createBufferSource(), { buffer: hiss, loop: true }), how);
}

function tone(type, pitch, how) {
  const source = Object.assign(audio.createOscillator(), { type });
  source.frequency.value = pitch;
  strike(source, { filter: "lowpass", hertz: pitch * 4, ...how });
}

function bells(pitches, gap) {
  pitches.forEach((pitch, index) => {
    tone("sine", pitch, { at: index * gap, length: 1.4, loudness: 0.2 });
    tone("sine", pitch * 2.76, { at: index * gap, length: 0.4, loudness: 0.04 });
  });
}

// Each chord is [start, length, ...pitches].
function brass(...chords) {
  for (const [at, length, ...pitches] of chords) {
    for (const pitch of pitches) {
      const how = { at, length: length * 2, loudness: 0.16 / Math.sqrt(pitches.length), attack: 0.03 };
      for (const player of [0.5, 1.003]) tone("sawtooth", pitch * player, how);
    }
  }
}

function crash(at = 0) {
  noise({ at, length: 1.8, loudness: 0.2, filter: "highpass", hertz: 5000 });
  tone("sine", 70, { at, length: 0.5, loudness: 0.4 });
}

function applause(from, seconds) {
  for (let clap = 0; clap < 45 * seconds; clap++) {
    const share = Math.random();
    const hertz = 900 + 1500 * Math.random();
    noise({ at: from + share * seconds, length: 0.09, loudness: 0.05 + 0.4 * (1 - share), filter: "bandpass", hertz });
  }
}

const PIECES = {
  opening: () => brass([0, 0.2, G4], [0.22, 0.2, C5], [0.44, 0.2, E5], [0.66, 1.2, C5, E5, G5]),
  question: () => bells([E5, A5, B5], 0.14),
  drums({ wait }) {
    // A little longer than the wait, since the answer has yet to arrive.
    for (let at = 0; at < Number(wait) + 0.5; at += 0.05) {
      const loudness = (0.1 + 0.35 * Math.min(1, at / wait)) * (0.8 + 0.2 * Math.random());
      noise({ at, length: 0.13, loudness, filter: "bandpass", hertz: 1900 });
      tone("triangle", 180, { at, length: 0.07, loudness: loudness / 3 });
    }
  },
  reveal({ place }) {
    crash();
    if (place === "1") {
      brass([0, 0.14, G4], [0.16, 0.14, G4], [0.32, 0.14, G4], [0.48, 0.5, C5, E5], [1, 0.2, E5], [1.2, 0.2, G5]);
      brass([1.4, 0.3, 698, A5], [1.75, 0.3, G5, B5], [2.1, 1.8, C5, E5, G5, C6]);
      crash(2.1);
    } else if (place) {
      brass([0, 0.14, G4, C5], [0.18, 1, C5, E5, G5]);
    } else {
      bells([C5, E5, G5, C6], 0.08);
    }
    applause(0.4, place === "1" ? 7 : 2.5);
  },
  finale() {
    bells([G5, E5, G5, C6, A5, G5, B5, C6, E6], 0.24);
    applause(0.2, 4);
  },
};

export function perform(step) {
  output?.disconnect();
  if (!isSoundOn() || isHushed()) return;
  output = audio.createDynamicsCompressor();
  output.connect(audio.destination);
  PIECES[step.phase]?.(step);
}
