// Refuses an oversized file before it is sent, and updates the preview in place when a role is changed.
document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(mostBytes) ? tooLarge : "");
  target.reportValidity();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-at-once]")) target.form.requestSubmit();
});

document.addEventListener("submit", ({ target }) => {
  const box = target.querySelector("[data-working]");
  if (box) box.hidden = false;
});

// The page is drawn anew, so what was open or scrolled is put back, and the control in use stays under the finger.
let before;

addEventListener("htmx:beforeSwap", () => {
  const used = document.activeElement;
  before = {
    open: [...document.querySelectorAll("details[id][open]")].map(({ id }) => id),
    scrolled: [...document.querySelectorAll("#roles, #other-games")].map((box) => [box.id, box.scrollLeft, box.scrollTop]),
    used: used.matches("[data-at-once], .pagination *") && [used.id, used.getBoundingClientRect().top, used.name],
  };
});

addEventListener("htmx:afterSwap", () => {
  const [id, top, name] = before.used || [];
  for (const opened of before.open) document.getElementById(opened)?.setAttribute("open", "");
  for (const [box, left, down] of before.scrolled) document.getElementById(box)?.scrollTo(left, name === "sheet" ? 0 : down);
  const used = document.getElementById(id) ?? document.querySelector(`.pagination [name="${name}"]`);
  if (used) scrollBy({ top: used.getBoundingClientRect().top - top, behavior: "instant" });
  else scrollTo({ top: 0, behavior: "instant" });
});

function rest({ target }) {
  for (const box of target.querySelectorAll("[data-working]")) box.hidden = true;
}

addEventListener("pageshow", rest);
addEventListener("htmx:afterRequest", rest);
