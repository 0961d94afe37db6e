// What this device remembers. Storage can be full or switched off, and the table must work all the same.

const kept = new Map();

export function recall(key, fallback) {
  try {
    return kept.get(key) ?? JSON.parse(localStorage.getItem(`kortkveld:${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value) {
  kept.set(key, value);
  try {
    if (value === null) localStorage.removeItem(`kortkveld:${key}`);
    else localStorage.setItem(`kortkveld:${key}`, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}

export const prefers = (name) => recall(`prefers-${name}`, true);
