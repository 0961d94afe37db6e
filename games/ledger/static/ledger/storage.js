// What a pad keeps on the device. Where the browser allows no storage, it lasts as long as the page.

export const PAD = "kortkveld-pad-";
const memory = new Map();

export function recall(key, fallback) {
  try {
    return memory.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}
