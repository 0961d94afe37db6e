// The table's elements, what the server last said about it, and what this device remembers.

import { storage } from "../../js/storage.js";

export const { recall, remember } = storage("kortkveld:");
export const prefers = (name) => recall(`prefers-${name}`, true);

export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const room = byId("room");

export const table = { status: {}, offers: [], pointed: null, lit: [] };

export function readTable() {
  const offered = JSON.parse(byId("offers").textContent || "{}");
  table.status = JSON.parse(byId("status").textContent);
  table.offers = offered.moves ?? [];
  table.pointed = offered.pointed ?? null;
  table.pointedTimes = offered.times ?? 1;
}

export const isInPlay = () => table.status.stage === "playing" && table.status.phase !== "deal";
export const isMyTurn = () => table.status.here && table.status.seat === table.status.turn;

export function toast(value) {
  document.dispatchEvent(new CustomEvent("toast", { detail: { value } }));
}

export function element(tag, className, data = {}) {
  const made = Object.assign(document.createElement(tag), { className });
  Object.assign(made.dataset, data);
  return made;
}

// Give the class to exactly these elements.
export function mark(className, elements) {
  for (const marked of all(`.${className}`, room)) marked.classList.toggle(className, elements.includes(marked));
  for (const marked of elements) marked?.classList.add(className);
}

// Light up the targets, for the eye and for a screen reader. The keyboard goes to the first.
export function light(targets) {
  table.lit = targets;
  for (const lit of all('[aria-describedby="fits-here"]')) lit.removeAttribute("aria-describedby");
  mark("is-lit", targets);
  for (const target of targets) buttonOf(target).setAttribute("aria-describedby", "fits-here");
}

export const buttonOf = (target) =>
  target.matches("button") ? target : target.querySelector("[data-target], .card-slot, button.card:last-child");
