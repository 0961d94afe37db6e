// Entries wait here, on the device, until the server has taken them. They go one at a time, in order.

import { recall, remember } from "./storage.js";

const RETRY_EVERY = 3_000;
const ANSWER_WITHIN = 10_000;
const SAVED = 204;
const QUESTION = 409;
const REFUSED = 422;

export async function request(url, options) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), ANSWER_WITHIN);
  try {
    const response = await fetch(url, { ...options, redirect: "error", signal: controller.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

export class Outbox {
  stalled = false;
  #sending = false;

  // `handlers` holds onChange(), onAnswer(), and ask(entry, question), which resolves to whether to insist.
  constructor(key, url, token, handlers) {
    Object.assign(this, { key, url, token, handlers });
    setInterval(() => this.send(), RETRY_EVERY);
    addEventListener("online", () => this.send());
  }

  get entries() {
    return recall(this.key, []);
  }

  add(entry) {
    this.#store([...this.entries, { ...entry, id: Math.random(), confirmed: [] }]);
    this.send();
  }

  async send() {
    if (this.#sending || !this.entries.length) return;
    this.#sending = true;
    try {
      do this.stalled = !(await this.#deliver(this.entries[0]));
      while (this.entries.length && !this.stalled);
    } finally {
      this.#sending = false;
      this.handlers.onChange();
    }
  }

  async #deliver(entry) {
    const body = new URLSearchParams({ csrfmiddlewaretoken: this.token(), ...entry.fields });
    for (const topic of entry.confirmed) body.append("confirmed", topic);
    const { status, text } = await request(this.url, { method: "POST", body });
    if (![SAVED, QUESTION, REFUSED].includes(status)) return false;
    await this.handlers.onAnswer();
    const question = status === SAVED ? null : JSON.parse(text);
    const insists = question && (await this.handlers.ask(entry, question));
    const again = insists ? [{ ...entry, confirmed: [...entry.confirmed, question.topic] }] : [];
    this.#store([...again, ...this.entries.filter(({ id }) => id !== entry.id)]);
    return true;
  }

  #store(entries) {
    remember(this.key, entries.length ? entries : null);
    this.handlers.onChange();
  }
}
