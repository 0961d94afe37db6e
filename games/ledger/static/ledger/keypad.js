// The keypad for one score. What is typed is kept on the device until it is saved or cancelled.

import { storage } from "../js/storage.js";
import { showDialog } from "./taps.js";

const { recall, remember } = storage("kortkveld-");
const KEYS = "keys";

// Only for show: the server reads the text itself.
export function sumOf(text) {
  const terms = text.replace(/\s*([+-])\s*/g, "$1").trim();
  return /^-?\d+([+-]\d+)*\+?$/.test(terms) ? String(terms.match(/-?\d+/g).reduce((sum, term) => sum + Number(term), 0)) : text;
}

export class Keypad {
  #cell;
  #replacing = false;

  constructor(dialog, draftKey, onSave) {
    Object.assign(this, { dialog, draftKey, form: dialog.querySelector("form") });
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || target.closest("[data-close-dialog]")) this.#close();
      else this.#press(target.closest("button"));
    });
    dialog.addEventListener("cancel", () => this.#close());
    this.form.typed.addEventListener("input", () => this.#type(this.form.typed.value));
    for (const button of this.form.querySelectorAll("footer button")) {
      button.addEventListener("click", (event) => {
        event.preventDefault();
        this.#close();
        onSave(this.#cell, button.dataset.enters ?? this.form.typed.value);
      });
    }
    this.#showKeys(recall(KEYS, "numbers"));
  }

  // `cell` holds the cell's name, its title, and the value that it shows. The first key replaces the text
  // that the keypad opens with, unless that is a sum which was half typed when the page was closed.
  open(cell, text = cell.value) {
    if (this.dialog.open) return;
    this.#cell = cell;
    const draft = recall(this.#draft, null);
    this.dialog.querySelector("h2").textContent = cell.title;
    this.#show(draft ?? text);
    this.#replacing = !/[+-]/.test(draft ?? "");
    showDialog(this.dialog);
    if (this.#replacing) this.form.typed.select();
  }

  async closed() {
    while (this.dialog.open) await new Promise((resolve) => this.dialog.addEventListener("close", resolve, { once: true }));
  }

  #close() {
    remember(this.#draft, null);
    this.dialog.close();
  }

  get #draft() {
    return `${this.draftKey}-${this.#cell.name}`;
  }

  #press(button) {
    const { key, points, erase, keys } = button?.dataset ?? {};
    const text = this.form.typed.value;
    const kept = this.#replacing ? "" : text;
    if (keys) this.#showKeys(keys);
    else if (key === "+") this.#type(text.replace(/(\d)$/, "$1+"));
    else if (key === "-") this.#type(kept.replace(/[+-]?$/, "-"));
    else if (key) this.#type(kept + key);
    else if (points) this.#type(`${kept.replace(/(\d)$/, "$1+")}${points}+`);
    else if (erase) this.#type(kept.replace(erase === "card" ? /[^+]*\+?$/ : /.$/, ""));
  }

  #type(text) {
    this.#replacing = false;
    remember(this.#draft, text || null);
    this.#show(text);
  }

  #show(text) {
    const { typed, sum } = this.form;
    if (typed.value !== text) {
      typed.value = text;
      typed.scrollLeft = typed.scrollWidth;
    }
    sum.value = sumOf(text) === text ? "" : `= ${sumOf(text)}`;
  }

  #showKeys(chosen) {
    remember(KEYS, chosen);
    for (const tab of this.dialog.querySelectorAll("[data-keys]")) {
      const shown = tab.dataset.keys === chosen;
      document.getElementById(`keys-${tab.dataset.keys}`).hidden = !shown;
      if (shown) tab.setAttribute("aria-current", "true");
      else tab.removeAttribute("aria-current");
    }
  }
}
