// Whatever can be tapped and is smaller than `least` pixels. A link inside a sentence is exempt, as in WCAG.
(least) => {
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const isInSentence = (element) =>
    getComputedStyle(element).display === "inline" &&
    [...element.parentElement.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\p{L}/u.test(node.data));
  const isLarge = (element) => {
    const { width, height } = element.getBoundingClientRect();
    return Math.round(Math.min(width, height)) >= least;
  };
  return [...document.querySelectorAll("a[href], button, input, select, textarea, summary, [role=button]")]
    .filter((element) => isShown(element) && !element.closest(".visually-hidden") && !isInSentence(element))
    .filter((element) => ![element, ...(element.labels ?? [])].some(isLarge))
    .map((element) => {
      const { width, height } = element.getBoundingClientRect();
      return `${Math.round(width)}×${Math.round(height)} ${element.outerHTML.slice(0, 120)}`;
    });
};
