// The TV's page never leaves. It asks what is on, and loads that in a frame behind the one on show.
// So full screen lasts all evening, and a server that is down leaves the last picture, not the browser's error page.

import { stayAwake } from "../js/awake.js";

const PATIENCE = 15_000;
const FADE = 600;
const AWAKE_MINUTES = { idle: 20, on: 180 };

const stage = document.getElementById("tv");
let shown = {};
let isBusy = false;

async function follow() {
  if (isBusy) return;
  isBusy = true;
  try {
    const next = await whatIsOn();
    if (next && next.url !== shown.url) await cutTo(next);
  } catch {
    document.documentElement.dataset.connection = "offline";
  }
  isBusy = false;
}

async function whatIsOn() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  const response = await fetch(`${stage.dataset.now}?showing=${shown.key ?? ""}`, { signal: giveUp.signal });
  if (response.status === 403) return signOut();
  const next = await response.json();
  document.documentElement.dataset.connection = "online";
  return next;
}

function signOut() {
  stage.replaceChildren();
  location.reload();
}

async function cutTo(next) {
  const frame = Object.assign(document.createElement("iframe"), { src: next.url, title: stage.dataset.title, tabIndex: -1 });
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    setTimeout(resolve, PATIENCE);
    stage.append(frame);
  });
  // An error page may not be framed, and so has no document. The next look tries again.
  if (!frame.contentDocument?.querySelector("main")) return frame.remove();
  const earlier = shown.frame;
  shown = { ...next, frame };
  frame.classList.add("is-on");
  allowSound();
  setTimeout(() => earlier?.remove(), FADE);
  stayAwake(true, next.key ? AWAKE_MINUTES.on : AWAKE_MINUTES.idle);
}

// A page starts its sound at a press, and the remote's presses come here. One is enough for the whole evening.
const allowSound = () => shown.frame?.contentWindow?.dispatchEvent(new Event("touchend"));
for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowSound);

document.body.addEventListener("family-changed", follow);
follow();

const fullScreen = document.getElementById("full-screen");
const offerFullScreen = () => (fullScreen.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement));
document.addEventListener("click", () => fullScreen.hidden || document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", offerFullScreen);
offerFullScreen();
