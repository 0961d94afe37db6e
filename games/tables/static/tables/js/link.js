// Carries requests to the server one at a time, over the socket or else by POST, and brings back frames.
// A request names the version it was made from, so sending it again can never play it twice.

import { Socket } from "../../js/socket.js";
import { room, table, toast } from "./page.js";

const POLL_EVERY = 1500;
const POLLS_BEFORE_WARNING = 6;
const POLLS_FOR_CHAT = 4;
const POST_TIMEOUT = 10_000;

const queue = [];
let socket, show;
let lastId = 0;
let posting = false;
let polls = 0;
let pollsWithoutSocket = 0;

export function connect(showFrame) {
  show = showFrame;
  socket = new Socket(room.dataset.socket, {
    ping: () => JSON.stringify({ do: "ping" }),
    onOpen() {
      pollsWithoutSocket = -Infinity;
      setConnection("online");
      socket.send(JSON.stringify({ do: "ping", ...onShow() }));
      sendFirst();
      refreshChat();
    },
    onMessage: (text) => (text === "chat" ? refreshChat() : receive(text)),
    onClose() {
      setConnection("offline");
      sendFirst();
    },
  });
  setInterval(() => socket.isOpen || document.hidden || post(queue[0]?.request ?? { do: "ping" }), POLL_EVERY);
}

// Resolves when the server has answered. With `once`, a second tap on the same button is the same request.
export function ask(fields, { once = false } = {}) {
  const key = JSON.stringify(fields);
  const twin = once && queue.find((waiting) => waiting.key === key);
  if (twin) return twin.answered;
  const waiting = { key, request: { seat: table.status.seat, ...fields, id: ++lastId, seen: table.status.version } };
  waiting.answered = new Promise((resolve) => (waiting.resolve = resolve));
  if (queue.push(waiting) === 1) sendFirst();
  return waiting.answered;
}

export function move(moves, options = {}) {
  toast(""); // what was said of the last attempt no longer holds
  const seat = options.seat ?? table.status.seat;
  return ask({ do: "move", seat, moves: moves.map((fields) => ({ seat, ...fields })) }, options);
}

export const isIdle = () => queue.length === 0;
export const idle = () => queue.at(-1)?.answered;

// The conversation fetches itself, as it does on any live page.
const refreshChat = () => document.body.dispatchEvent(new CustomEvent("family-changed"));

const onShow = () => ({ showing: table.status.seat, turn: table.status.turn });

function setConnection(state) {
  document.documentElement.dataset.connection = state;
}

function sendFirst() {
  if (!queue.length) return;
  if (socket.isOpen) socket.send(JSON.stringify(queue[0].request));
  else post(queue[0].request);
}

function receive(frame) {
  const wasRefused = show(frame);
  const { ack, version } = table.status;
  if (ack !== queue[0]?.request.id) return;
  const { request, resolve } = queue.shift();
  // Taps made meanwhile were made on top of this one, and stand only if nothing else came between.
  if (!wasRefused && version === request.seen + 1) for (const next of queue) next.request.seen = version;
  resolve();
  sendFirst();
}

async function post(request) {
  if (posting) return;
  posting = true;
  let response, text;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), POST_TIMEOUT);
  try {
    const body = JSON.stringify({ seen: table.status.version, ...request, ...onShow() });
    const headers = { "Content-Type": "application/json", "X-CSRFToken": room.dataset.csrf };
    if (request.do === "ping") headers["X-Reads-Only"] = "true";
    const { ask: askUrl, frame } = room.dataset; // a paired TV may not POST, and has nothing to ask
    const [url, sending] = frame ? [`${frame}?seen=${table.status.version}`, {}] : [askUrl, { method: "POST", headers, body }];
    response = await fetch(url, { ...sending, signal: giveUp.signal });
    text = await response.text();
  } catch {
    response = null;
  }
  clearTimeout(timer);
  posting = false;
  if (socket.isOpen) return; // it has the request too, and the later word
  if (response?.redirected || [403, 404].includes(response?.status)) return location.reload();
  setConnection(response?.ok ? "online" : "offline");
  if (!response?.ok) return;
  if (++pollsWithoutSocket === POLLS_BEFORE_WARNING) toast(room.dataset.noSocket);
  if (++polls % POLLS_FOR_CHAT === 0) refreshChat();
  if (text) receive(text);
  if (request.do === "ping") sendFirst();
}
