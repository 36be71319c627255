// Shows the result of each choice in an import at once. Without this, a button does the same.
const form = document.querySelector("[data-preview]");
const updateButton = form.querySelector("[data-update]");
const errorMessage = form.querySelector("[data-error]");
let isFetching = false;
let hasNewChoices = false;

const choicesIn = (someForm) => new URLSearchParams(new FormData(someForm));
const stepOf = (someForm) => someForm?.elements.step?.value;
const isTyped = (input) => input.type === "text" || input.type === "date";

async function fetchPreview() {
  try {
    const response = await fetch(form.action, { method: "POST", body: choicesIn(form) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("[data-preview]");
  } catch {
    return null;
  }
}

// Replaces the form's parts with fresh ones, and keeps the open folds and the focus.
function renderPreview(fresh) {
  const focused = document.activeElement;
  for (const fold of form.querySelectorAll("details[open]")) {
    fresh.querySelector(`#${fold.id}`)?.setAttribute("open", "");
  }
  for (const part of form.querySelectorAll("[data-part]")) {
    part.replaceWith(fresh.querySelector(`#${part.id}`));
  }
  const isSame = (input) =>
    focused.id ? input.id === focused.id : input.name === focused.name && input.value === focused.value;
  if (!focused.isConnected) [...form.elements].find(isSame)?.focus({ preventScroll: true });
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
  const isSamePage = Boolean(fresh?.querySelector("#outcome")) && stepOf(fresh) === stepOf(form);
  // A redraw would take the box from under whoever is typing in it. The next button sends it all.
  if (isSamePage && !isTyped(document.activeElement)) renderPreview(fresh);
  if (isSamePage) form.querySelector("#outcome").removeAttribute("aria-busy");
  updateButton.hidden = isSamePage;
  errorMessage.textContent = isSamePage ? "" : "This page is out of date. Press “Show the result”.";
}

updateButton.hidden = true;
if (form.querySelector("#outcome")) {
  // A choice may have been made before this script arrived, or put back by the browser.
  const asServed = form.cloneNode(true);
  asServed.reset();
  if (String(choicesIn(form)) !== String(choicesIn(asServed))) update();
  form.addEventListener("change", ({ target }) => {
    if (!isTyped(target) && !target.name.startsWith("shape-")) update();
  });
}
