// Keeps a conversation at its newest line, and its unread mark true.

import { storage } from "../js/storage.js";

const { recall, remember } = storage(`kortkveld:draft-${document.body.dataset.user}:`);
const byId = (id) => document.getElementById(id);
const [chat, box, field, badge] = ["chat", "chat-messages", "chat-text", "chat-unread"].map(byId);
const dialog = chat.closest("dialog");
const list = () => box.firstElementChild;
let newest = Number(list().dataset.newest ?? 0);
let isAtEnd = true;
let isInSight = false;
let sent;

function settle() {
  const { unread, read } = list().dataset;
  if (isAtEnd) box.scrollTop = box.scrollHeight;
  if (isInSight && !document.hidden && unread !== "0") {
    list().dataset.unread = "0";
    fetch(read, { method: "POST", headers: JSON.parse(document.body.getAttribute("hx-headers")) }).catch(() => {});
  }
  if (badge) badge.textContent = Number(list().dataset.unread) || "";
}

// By the reader's own clock, since they may be in another time zone than the family.
function showTimes() {
  const language = document.documentElement.lang.replace(/^en$/, "en-GB");
  let lastDay;
  for (const time of box.querySelectorAll("time:empty")) {
    const at = new Date(time.dateTime);
    const day = at.toLocaleDateString(language, { dateStyle: "long" });
    time.textContent = at.toLocaleTimeString(language, { timeStyle: "short" });
    if (day === lastDay) continue;
    time.closest("li").before(Object.assign(document.createElement("li"), { className: "chat__day", textContent: day }));
    lastDay = day;
  }
}

function tellOfNewLine() {
  const { newest: id = 0, unread, says } = list().dataset;
  if (Number(id) > newest && unread !== "0") {
    if (isInSight) byId("chat-said").textContent = says;
    else document.dispatchEvent(new CustomEvent("toast", { detail: { value: says } }));
  }
  newest = Math.max(newest, id);
}

new IntersectionObserver((changes) => {
  isInSight = changes.at(-1).isIntersecting;
  if (dialog) isAtEnd = true;
  settle();
}).observe(box);
document.addEventListener("visibilitychange", settle);

box.addEventListener("htmx:beforeSwap", () => (isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40));
box.addEventListener("htmx:afterSwap", () => {
  showTimes();
  tellOfNewLine();
  settle();
});
showTimes();

// What was typed stays until the server has it, and whatever has been added since stays after that.
field.form.addEventListener("htmx:beforeRequest", () => (sent = field.value));
chat.addEventListener("chat-sent", () => {
  if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
  box.scrollTop = box.scrollHeight;
});

// A lobby's page is replaced when the game starts, perhaps in the middle of a sentence.
field.value ||= recall(chat.dataset.table, "");
remember(chat.dataset.table, null);
addEventListener("pagehide", () => remember(chat.dataset.table, field.value || null));

chat.addEventListener("chat-pinned", () => (byId("chat-pin").open = false));
