// Keeps the screen on while a game is played or shown.
//
// Safari grants its first wake lock only after a tap, and every browser drops the lock when the page is hidden.
// Plain http has no lock at all, and on an iPad's home screen it did nothing before iOS 18.4. There a blank film plays.

import { storage } from "./storage.js";

const { recall } = storage("kortkveld:");
const holder = navigator.wakeLock && !navigator.standalone ? lock() : film();
let isWanted = false;
let patience;
let timer;

// Call it whenever the game changes. A page that nobody touches and where nothing happens lets go after `minutes`.
export function stayAwake(wanted, minutes = 30) {
  [isWanted, patience] = [wanted, minutes * 60_000];
  renew();
}

function renew() {
  clearTimeout(timer);
  if (!isWanted || document.hidden || !recall("prefers-awake", true)) return holder.release();
  holder.take();
  timer = setTimeout(holder.release, patience);
}

for (const event of ["click", "touchend", "keydown", "change", "visibilitychange", "pageshow"]) addEventListener(event, renew);

function lock() {
  let held; // a promise of the lock, or of nothing if it was refused
  const request = () => navigator.wakeLock.request("screen").catch(() => {});
  return {
    take() {
      held = held?.then((old) => (old && !old.released ? old : request())) ?? request();
    },
    release() {
      held?.then((old) => old?.release());
      held = undefined;
    },
  };
}

// Safari counts a film only if it has a sound track, is not muted and does not loop; the track is silence.
// Chrome counts a muted one that fills the screen, and would stop the family's music for any other.
function film() {
  const video = Object.assign(document.createElement("video"), {
    className: "blank-film",
    ariaHidden: "true",
    playsInline: true,
    disableRemotePlayback: true,
    muted: !navigator.vendor.startsWith("Apple"),
  });
  video.addEventListener("timeupdate", () => video.currentTime > 20 && (video.currentTime = 0));
  return {
    take() {
      if (!video.isConnected) {
        if (navigator.audioSession) navigator.audioSession.type = "ambient"; // lets music play on
        video.src = document.body.dataset.blankFilm;
        document.body.append(video);
      }
      if (video.paused) video.play().catch(() => {}); // until the first tap
    },
    release: () => video.pause(),
  };
}
