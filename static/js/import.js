// Shows the result of each choice in an import's preview at once. Without this, a button does the same.
const form = document.querySelector("[data-preview]");
const updateButton = form.querySelector("[data-update]");
const trouble = form.querySelector("[data-trouble]");
let isAsking = false;
let hasNewChoices = false;
let typingPause;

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

// A part that still holds the same things is left alone, since somebody may be choosing or typing in it.
function redraw(fresh) {
  const { name, type, value } = document.activeElement;
  for (const part of form.querySelectorAll("[data-part]")) {
    const next = fresh.querySelector(`#${part.id}`);
    if (!next) part.remove();
    else if (!("holds" in part.dataset) || part.dataset.holds !== next.dataset.holds) part.replaceWith(next);
  }
  const isTicked = type === "radio" || type === "checkbox";
  const same = [...form.elements].find(
    (input) => input.name === name && (!isTicked || input.value === value),
  );
  if (name && same !== document.activeElement) same?.focus({ preventScroll: true });
}

// One request at a time: the server reads only a few files at once, and would refuse the latest.
async function update() {
  hasNewChoices = true;
  if (isAsking) return;
  isAsking = true;
  form.querySelector("#outcome").setAttribute("aria-busy", "true");
  let fresh;
  while (hasNewChoices) {
    hasNewChoices = false;
    fresh = await fetchPreview();
  }
  isAsking = false;
  if (fresh) redraw(fresh);
  updateButton.hidden = Boolean(fresh);
  trouble.textContent = fresh ? "" : "The result below is out of date. Press “Show the result”.";
}

updateButton.hidden = true;
// A choice may have been made before this script arrived, or put back by the browser.
const asServed = form.cloneNode(true);
asServed.reset();
if (String(choicesIn(form)) !== String(choicesIn(asServed))) update();
form.addEventListener("change", ({ target }) => {
  // A tick changes no result, but an answer on its way would put the old ticks back.
  const isIdleTick = target.type === "checkbox" && !form.querySelector("[aria-busy]");
  if (target.type !== "text" && !isIdleTick && target.validity.valid) update();
});
// Text changes only as it is left, and a redraw then would take the button from under the tap.
form.addEventListener("input", ({ target }) => {
  if (target.type !== "text") return;
  clearTimeout(typingPause);
  typingPause = setTimeout(update, 500);
});
