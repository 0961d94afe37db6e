// Conveniences on the account forms. Every form works without them.

for (const button of document.querySelectorAll("[data-show-password]")) {
  const field = document.getElementById(button.getAttribute("aria-controls"));
  button.hidden = false;
  button.addEventListener("click", () => {
    field.type = field.type === "password" ? "text" : "password";
    button.setAttribute("aria-pressed", field.type === "text");
  });
  // A browser remembers what was sent from a text field.
  field.form.addEventListener("submit", () => (field.type = "password"));
}

for (const field of document.querySelectorAll("[data-time-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const name = document.querySelector("[data-suggests-username]");
const username = name?.form.elements.username;
if (username) {
  const suggest = () => name.value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  let suggested = suggest();
  name.addEventListener("input", () => {
    if (["", suggested].includes(username.value)) username.value = suggested = suggest();
  });
}

document.querySelector("[data-profile]")?.addEventListener("change", ({ target, currentTarget: form }) => {
  if (target.type !== "radio") return;
  form.querySelector("[data-preview] .avatar").dataset[target.name] = target.value;
});

// A second tap would cancel the first answer, and the sign-in in it, after the link or code was used up.
const RESEND_AFTER = 10_000;
let sentAt = -Infinity;
addEventListener("pageshow", ({ persisted }) => persisted && (sentAt = -Infinity));
document.querySelector("main").addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < RESEND_AFTER) event.preventDefault();
  else sentAt = event.timeStamp;
});
