// Keeps the rules editor's typing for this tab and address, through a reload or a visit to another page.
// The form's markup is kept with its values, so added rows and open folds come back with no connection.
const DRAFT_KEY = `scorekeeper.editor.${location.pathname}`;

let lastWritten = null;
let isDiscarded = false;

const inputsOf = (form) => [...form.querySelectorAll("input, select, textarea")];
const outdatedNotice = () => document.querySelector("#draft-outdated");

export const currentEditor = () => document.querySelector(".editor");

// Returns the element that matches the selector in some HTML, without its parts for browsers with no scripts.
export function parseElement(html, selector) {
  const element = new DOMParser().parseFromString(html, "text/html").querySelector(selector);
  for (const fallback of element.querySelectorAll("noscript")) fallback.remove();
  return element;
}

export function copyOpenFolds(from, to) {
  for (const fold of from.querySelectorAll("details[open]")) {
    to.querySelector(`#${fold.id}`)?.setAttribute("open", "");
  }
}

// A browser may forbid storage, or have none left. Then nothing is kept.
function readDraftText() {
  try {
    return sessionStorage.getItem(DRAFT_KEY);
  } catch {
    return null;
  }
}

function writeDraftText(text) {
  try {
    // Removed first, so that a refused write leaves no older typing behind.
    sessionStorage.removeItem(DRAFT_KEY);
    if (text) sessionStorage.setItem(DRAFT_KEY, text);
  } catch {}
  lastWritten = readDraftText();
}

// Returns the kept form with its values filled in, or null.
function readDraft() {
  try {
    const { html, values } = JSON.parse(readDraftText());
    const form = parseElement(html, ".editor");
    for (const [index, input] of inputsOf(form).entries()) Object.assign(input, values[index]);
    // It may have been kept while it was being sent, or just after a box was added.
    for (const field of form.elements) field.disabled = false;
    form.querySelector("[autofocus]")?.removeAttribute("autofocus");
    return form;
  } catch {
    return null;
  }
}

export function saveDraft() {
  const form = currentEditor();
  // Typing that is on offer is replaced only by new typing.
  if (!form || isDiscarded || !outdatedNotice().hidden) return;
  const values = inputsOf(form).map(({ value, checked }) => ({ value, checked }));
  writeDraftText(JSON.stringify({ html: form.outerHTML, values }));
}

export function saveTyping() {
  currentEditor().toggleAttribute("data-unsaved", true);
  outdatedNotice().hidden = true;
  saveDraft();
}

export function discardDraft() {
  isDiscarded = true;
  writeDraftText(null);
}

function showDraft(draft) {
  const form = currentEditor();
  draft.elements.csrf_token.value = form.elements.csrf_token.value;
  form.replaceWith(draft);
  outdatedNotice().hidden = true;
  document.querySelector("#draft-restored").hidden = false;
  saveDraft();
}

// Brings the typing back. If it was typed over other rules than the page's, it is only offered.
export function restoreDraft() {
  const form = currentEditor();
  const draft = readDraft();
  if (!form || !draft || form.hasAttribute("data-unsaved")) return;
  if (!draft.hasAttribute("data-unsaved")) copyOpenFolds(draft, form);
  else if (draft.dataset.original === form.dataset.original) showDraft(draft);
  else {
    outdatedNotice().hidden = false;
    outdatedNotice()
      .querySelector("button")
      .addEventListener("click", () => showDraft(draft));
  }
}

// Back can bring the whole page out of the browser's cache, with typing that has since been saved or canceled.
export const isPageOutdated = () => isDiscarded || (lastWritten !== null && lastWritten !== readDraftText());
