// Refuses an oversized file before it is sent, and shows how far a slow form has come.
const POLL_MS = 500;

document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(mostBytes) ? tooLarge : "");
  target.reportValidity();
});

async function follow(url, box) {
  const { done, total } = await fetch(url)
    .then((response) => response.json())
    .catch(() => ({}));
  if (total) {
    Object.assign(box.querySelector("progress"), { max: total, value: done });
    box.querySelector("p").textContent = box.dataset.counting.replace("{done}", done).replace("{total}", total);
  }
  if (box.isConnected && !box.hidden) setTimeout(follow, POLL_MS, url, box);
}

document.addEventListener("submit", ({ target, submitter }) => {
  const box = target.querySelector("[data-working]");
  if (!box?.hidden) return;
  box.hidden = false;
  if (submitter?.dataset.progress) setTimeout(follow, POLL_MS, submitter.dataset.progress, box);
});

function rest({ target }) {
  for (const box of target.querySelectorAll("[data-working]")) box.hidden = true;
}

addEventListener("pageshow", rest);
addEventListener("htmx:afterRequest", rest);
