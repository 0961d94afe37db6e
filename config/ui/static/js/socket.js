// A WebSocket that comes back by itself: after sleep, a change of network or a server restart.

const PING_EVERY = 10_000;
const ANSWER_WITHIN = 6_000;
const LONGEST_PAUSE = 5_000;

export class Socket {
  #socket = null;
  #failures = 0;
  #retry;
  #silence;

  // `handlers` may hold onOpen(), onMessage(text), onClose(), and ping(), which gives the text of a ping.
  constructor(path, handlers) {
    this.url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.handlers = handlers;
    setInterval(() => this.#check(), PING_EVERY);
    for (const event of ["online", "pageshow", "focus"]) addEventListener(event, () => this.#check());
    addEventListener("offline", () => this.drop());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    this.#connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  // The server answers everything, so silence means that the link is dead, whatever the browser believes.
  send(text) {
    this.#socket.send(text);
    this.#expectAnswer();
  }

  drop() {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#heard();
    const pause = Math.min(LONGEST_PAUSE, 250 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#connect(), pause * (0.5 + Math.random() / 2));
    this.handlers.onClose?.();
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(this.url));
    this.#expectAnswer();
    socket.onopen = () => {
      this.#heard();
      this.handlers.onOpen?.();
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#heard();
      this.handlers.onMessage?.(data);
    };
    socket.onclose = () => this.drop();
  }

  #check() {
    if (this.isOpen) this.send(this.handlers.ping?.() ?? "ping");
    else if (!this.#socket) this.#connect();
  }

  #expectAnswer() {
    this.#silence ??= setTimeout(() => this.drop(), ANSWER_WITHIN);
  }

  #heard() {
    clearTimeout(this.#silence);
    this.#silence = undefined;
  }
}
