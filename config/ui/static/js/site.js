// Small behaviours that any page can ask for with a data attribute.

import "./large.js";
import "./once.js";

const toastBox = document.getElementById("toast");
let toastTimer;

function toast(text) {
  toastBox.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastBox.replaceChildren(), 5000);
}

async function copy(text, button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // Plain http on a home network has no clipboard API.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    button.after(field);
    field.select();
    document.execCommand("copy");
    field.remove();
    button.focus();
  }
  toast(toastBox.dataset.copied);
}

const clickActions = {
  "data-open-dialog": (id) => document.getElementById(id).showModal(),
  "data-close-dialog": (_, button) => button.closest("dialog").close(),
  "data-go-back": () => history.back(),
  "data-print": () => print(),
  "data-copy": copy,
};

document.addEventListener("click", ({ target }) => {
  for (const [attribute, act] of Object.entries(clickActions)) {
    const button = target.closest(`[${attribute}]`);
    if (button) act(button.getAttribute(attribute), button);
  }
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A form that comes back refused would look saved if its fault lay below the screen's edge.
const fault = document.querySelector("[aria-invalid=true]");
if (fault?.getBoundingClientRect().top > innerHeight / 2) fault.scrollIntoView({ block: "center" });

// Few ever save a picture, so its script is fetched when the first one arrives.
document.addEventListener("htmx:load", async ({ target }) => {
  if (target.matches("[data-picture]")) (await import("./picture.js")).showPicture(target);
});

document.addEventListener("toast", ({ detail }) => toast(detail.value));

for (const connection of ["offline", "online"]) {
  addEventListener(connection, () => (document.documentElement.dataset.connection = connection));
}

// Whoever asked for something hears that it failed. A page that was only refreshing itself tries again quietly.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig?.triggeringEvent?.type === "family-changed") return;
    const { unreachable, refused, failed } = toastBox.dataset;
    toast(xhr.status === 0 || xhr.status > 501 ? unreachable : xhr.status < 500 ? refused : failed);
  });
}

// A page that has been sent on stops polling: each new answer would start the next page's loading over.
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) isLeaving = true;
});
document.addEventListener("htmx:beforeRequest", (event) => {
  if (isLeaving && !event.detail.requestConfig.triggeringEvent) event.preventDefault();
});

// After signing out elsewhere a request ends at the sign-in page, which must not be swapped into this one.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).pathname !== document.body.dataset.signIn) return;
  detail.shouldSwap = false;
  location.reload();
});

// Back brings a page from the browser's memory, in Safari even one marked no-store. It may be someone else's hand.
function leaveIfUserHasGone() {
  const { user } = document.body.dataset;
  if (!user || document.cookie.split("; ").includes(`user=${user}`)) return;
  document.documentElement.hidden = true;
  location.replace(location.pathname + location.search);
}

addEventListener("pageshow", leaveIfUserHasGone);
document.addEventListener("visibilitychange", () => document.hidden || leaveIfUserHasGone());
