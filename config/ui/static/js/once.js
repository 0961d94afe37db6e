// The server acts once on each key that a form carries. Sending a form anew on purpose therefore needs a new key.

const FIELD = "_once";
const isPressed = (request) => ["submit", "click"].includes(request.triggeringEvent?.type);

function renewKeys(within) {
  for (const field of within?.querySelectorAll(`[name="${FIELD}"]`) ?? []) {
    field.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
}

// Back brings the page with the keys that it has used.
function renewIfRevisited({ persisted }) {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") renewKeys(document);
}

addEventListener("pageshow", renewIfRevisited);

// A preview sends the form without meaning it.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!isPressed(detail)) detail.formData.delete(FIELD);
});

// A form that stays on the page may be used again once it has been answered, unless the answer leads away.
document.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig, xhr } }) => {
  if (successful && isPressed(requestConfig) && !xhr.getResponseHeader("HX-Redirect")) {
    renewKeys(requestConfig.elt.closest("form"));
  }
});
