// One element with text for each look that is not among `seen`, by the look's digest. What decides an element's colours
// is its tag, classes and states and those of its ancestors, since no page has styles of its own.
(seen) => {
  const known = new Set(seen);
  const STATE = /^(class|type|role|open|disabled|fill|aria-(current|pressed|selected|disabled|invalid))$/;
  const own = (element) =>
    element.localName +
    [...element.attributes]
      .filter(({ name, value }) => STATE.test(name) || (name.startsWith("data-") && /^[a-z-]*$/.test(value)))
      .map(({ name, value }) => `[${name}=${value}]`)
      .join("");
  const lookOf = (element) => (element ? `${lookOf(element.parentElement)}>${own(element)}` : "");
  const digest = (text) => [...text].reduce((sum, letter) => (sum * 131 + letter.codePointAt(0)) % 2 ** 45, 0);
  const hasText = (element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.data));
  const found = new Map();
  for (const element of document.body.querySelectorAll("*")) {
    if (!hasText(element) || !element.checkVisibility({ visibilityProperty: true })) continue;
    const look = digest(lookOf(element));
    if (!known.has(look) && !found.has(look)) found.set(look, element);
  }
  return found;
};
