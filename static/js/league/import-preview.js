// Shows the result of each choice in an import's preview at once. Without this, a button does the same.
const form = document.querySelector("[data-preview]");
const updateButton = form.querySelector("[data-update]");
const errorMessage = form.querySelector("[data-error]");
let isFetching = false;
let hasNewChoices = false;
let debounceTimer;

const choicesIn = (someForm) => new URLSearchParams(new FormData(someForm));

async function fetchPreview() {
  try {
    const response = await fetch(form.action, { method: "POST", body: choicesIn(form) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("[data-preview]");
  } catch {
    return null;
  }
}

// Replaces the preview's parts with fresh ones, and puts the focus back.
function renderPreview(fresh) {
  const { name, type, value } = document.activeElement;
  for (const part of form.querySelectorAll("[data-part]")) {
    const next = fresh.querySelector(`#${part.id}`);
    // A part that still holds the same things is left alone, since somebody may be choosing or typing in it.
    const isUnchanged = "state" in part.dataset && part.dataset.state === next?.dataset.state;
    if (!next) part.remove();
    else if (!isUnchanged) part.replaceWith(next);
  }
  const isCheckable = type === "radio" || type === "checkbox";
  const sameInput = [...form.elements].find(
    (input) => input.name === name && (!isCheckable || input.value === value),
  );
  if (name && sameInput !== document.activeElement) sameInput?.focus({ preventScroll: true });
}

// Fetches and shows the preview of the latest choices.
// One request at a time: the server reads only a few files at once, and would refuse the latest.
async function update() {
  hasNewChoices = true;
  if (isFetching) return;
  isFetching = true;
  form.querySelector("#outcome").setAttribute("aria-busy", "true");
  let fresh;
  while (hasNewChoices) {
    hasNewChoices = false;
    fresh = await fetchPreview();
  }
  isFetching = false;
  if (fresh) renderPreview(fresh);
  updateButton.hidden = Boolean(fresh);
  errorMessage.textContent = fresh ? "" : "The result below is out of date. Press “Show the result”.";
}

updateButton.hidden = true;
// A choice may have been made before this script arrived, or put back by the browser.
const asServed = form.cloneNode(true);
asServed.reset();
if (String(choicesIn(form)) !== String(choicesIn(asServed))) update();
form.addEventListener("change", ({ target }) => {
  // A checkbox changes no result, but a response on its way would put its old state back.
  const isIdleCheckbox = target.type === "checkbox" && !form.querySelector("[aria-busy]");
  if (target.type !== "text" && !isIdleCheckbox && target.validity.valid) update();
});
// Text changes only as it is left, and a redraw then would take the button from under the tap.
form.addEventListener("input", ({ target }) => {
  if (target.type !== "text") return;
  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(update, 500);
});
