// What this device remembers. Storage can be full or switched off, and then a value lasts as long as the page.

const unsaved = new Map();

export function storage(prefix) {
  return {
    recall(key, fallback) {
      try {
        return unsaved.get(prefix + key) ?? JSON.parse(localStorage.getItem(prefix + key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    remember(key, value) {
      try {
        if (value === null) localStorage.removeItem(prefix + key);
        else localStorage.setItem(prefix + key, JSON.stringify(value));
        unsaved.delete(prefix + key);
      } catch {
        unsaved.set(prefix + key, value);
      }
    },
    keys() {
      try {
        return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
      } catch {
        return [];
      }
    },
  };
}
