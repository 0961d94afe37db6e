// Seats the players in the order in which they are tapped.

const form = document.getElementById("new-pad");
const turnOf = (box) => Number(box.parentElement.dataset.turn) || Infinity;
const boxes = [...form.querySelectorAll("[name=players]")];
const seated = () => boxes.filter((box) => box.checked).sort((one, other) => turnOf(one) - turnOf(other) || 0);

function number() {
  const order = seated();
  for (const box of boxes) box.parentElement.dataset.turn = order.indexOf(box) + 1 || "";
}

// Going back, the browser restores the ticks but not their order, so that is kept in the page's history entry.
form.addEventListener("change", () => {
  number();
  history.replaceState({ seated: seated().map(({ value }) => value) }, "");
});
addEventListener("pageshow", () => {
  const order = history.state?.seated;
  if (order) for (const box of boxes) box.parentElement.dataset.turn = order.indexOf(box.value) + 1;
  number();
});
form.addEventListener("formdata", ({ formData }) => {
  formData.delete("players");
  for (const box of seated()) formData.append("players", box.value);
});
