// Whatever is written smaller than `least` pixels: also in a chart as it is scaled, on a card, or in a closed dialog or fold.
(within, least) => {
  const isWriting = (text) => /[\p{L}\p{N}]/u.test(text);
  const hasText = (element) =>
    element.matches("input:not([type=checkbox], [type=radio]), select, textarea") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && isWriting(node.data));
  const sizes = (element) => {
    const added = ["::before", "::after"].map((part) => getComputedStyle(element, part));
    const written = added.filter(({ content }) => content !== "none" && isWriting(content));
    if (hasText(element)) written.push(getComputedStyle(element));
    return written.map(({ fontSize }) => parseFloat(fontSize) * (element.getScreenCTM?.()?.a ?? 1));
  };
  const canBeSeen = (element) => element.checkVisibility() || (element.closest("dialog, details") && !element.closest("svg"));
  return [...within.querySelectorAll("*")]
    .filter((element) => canBeSeen(element) && !element.closest(".visually-hidden"))
    .map((element) => [Math.min(...sizes(element)), element])
    .filter(([size]) => size < least - 0.05)
    .map(([size, element]) => `${size.toFixed(1)} px in .${element.parentElement.classList[0]} ${element.outerHTML.slice(0, 100)}`);
};
