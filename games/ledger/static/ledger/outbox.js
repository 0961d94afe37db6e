// Entries wait here, on the device, until the server has taken them. They go one at a time, in order.

import { storage } from "../js/storage.js";

const { recall, remember } = storage("kortkveld-");
const RETRY_EVERY = 3_000;
const ANSWER_WITHIN = 10_000;
const SAVED = 204;
const QUESTION = 409;
const REFUSED = 422;
const BARRED = [403, 404];

export async function request(url, options) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), ANSWER_WITHIN);
  try {
    const response = await fetch(url, { ...options, redirect: "manual", signal: controller.signal });
    const signedOut = response.type === "opaqueredirect" || response.headers.has("HX-Redirect");
    return { status: response.status, signedOut, text: await response.text() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

export class Outbox {
  obstacle = null; // why the entries wait: "offline" or "barred"
  #sending = false;

  // `handlers` holds onChange(), onAnswer(), readyToAsk(), and ask(entry, question), which resolves to whether to insist.
  constructor(key, url, token, handlers) {
    Object.assign(this, { key, url, token, handlers });
    setInterval(() => this.send(), RETRY_EVERY);
    addEventListener("online", () => this.send());
  }

  get entries() {
    return recall(this.key, []);
  }

  // It takes the place of `replaced`, if that is still waiting.
  add(entry, replaced) {
    const entries = this.entries;
    const index = entries.findIndex(({ id }) => id === replaced?.id);
    entries[index < 0 ? entries.length : index] = { confirmed: [], ...entry, id: Math.random() };
    this.#store(entries);
    this.send();
  }

  async send() {
    if (this.#sending || !this.entries.length) return;
    this.#sending = true;
    try {
      do this.obstacle = await this.#deliver(this.entries[0]);
      while (this.entries.length && !this.obstacle);
    } finally {
      this.#sending = false;
      this.handlers.onChange();
    }
  }

  async #deliver(entry) {
    const body = new URLSearchParams({ csrfmiddlewaretoken: this.token(), ...entry.fields });
    for (const topic of entry.confirmed) body.append("confirmed", topic);
    const { status, signedOut, text } = await request(this.url, { method: "POST", body });
    const barred = signedOut || BARRED.includes(status);
    if (!barred && ![SAVED, QUESTION, REFUSED].includes(status)) return "offline";
    const refreshed = await this.handlers.onAnswer();
    if (barred) return "barred";
    if (!refreshed) return "offline"; // the page cannot show the entry yet, and sending it again does no harm
    const question = status === SAVED ? null : JSON.parse(text);
    if (question) await this.handlers.readyToAsk();
    const stands = this.entries.some(({ id }) => id === entry.id);
    const insists = question && stands && (await this.handlers.ask(entry, question));
    const again = insists ? [{ ...entry, confirmed: [...entry.confirmed, question.topic] }] : [];
    this.#store([...again, ...this.entries.filter(({ id }) => id !== entry.id)]);
    return null;
  }

  #store(entries) {
    remember(this.key, entries.length ? entries : null);
    this.handlers.onChange();
  }
}
