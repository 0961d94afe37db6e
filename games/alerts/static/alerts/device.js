// Turns push on for this browser, or says why it cannot be.

const panel = document.querySelector("[data-site-key]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const zones = document.querySelector("[data-propose-zone] select");
if (zones && [...zones.options].some(({ value }) => value === ownZone)) zones.value = ownZone;

function show(state) {
  for (const part of panel.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Safari on an iPhone or iPad has `standalone` and touch. An iPad calls itself a Mac.
  const isApple = "standalone" in navigator && navigator.maxTouchPoints > 0;
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return isApple && !navigator.standalone ? "no-icon" : "too-old";
  }
  return Notification.permission === "denied" ? "blocked" : null;
}

function bytesOf(base64url) {
  return Uint8Array.from(atob(base64url.replace(/-/g, "+").replace(/_/g, "/")), (letter) => letter.charCodeAt(0));
}

async function begin() {
  await navigator.serviceWorker.register(panel.dataset.worker, { scope: "/" });
  const { pushManager } = await navigator.serviceWorker.ready;
  const existing = await pushManager.getSubscription();
  if (existing && "subscribed" in panel.dataset) return show("on");
  await existing?.unsubscribe(); // the server has dropped it, so it may be dead, or someone else's
  const form = panel.querySelector("[data-subscribe]");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    turnOn(pushManager, form).catch(fail);
  });
  show("off");
}

// Safari asks for permission only if this is the first thing that the tap does.
async function turnOn(pushManager, form) {
  const asked = pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(panel.dataset.siteKey) });
  show("asking");
  const { endpoint, keys } = (await asked).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys, time_zone: ownZone })) form.elements[name].value = value;
  form.submit();
}

function fail() {
  show(obstacle() ?? "failed");
}

if (panel && obstacle()) show(obstacle());
else if (panel) begin().catch(() => show("too-old"));
