// Nobody scrolls a TV. A box marked data-fit gets the largest --fit, up to 1, at which its content has room.

const SMALLEST = 0.2;
const HALVINGS = 6;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function fit(box) {
  const fitsAt = (size) => {
    box.style.setProperty("--fit", size);
    return !overflows(box);
  };
  if (fitsAt(1)) return;
  let [low, high] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
}

const resizing = new ResizeObserver((changes) => changes.forEach(({ target }) => fit(target)));

function fitAll() {
  resizing.disconnect();
  for (const box of document.querySelectorAll("[data-fit]")) {
    fit(box);
    resizing.observe(box);
  }
}

for (const event of ["htmx:afterSwap", "load"]) addEventListener(event, fitAll);
fitAll();
