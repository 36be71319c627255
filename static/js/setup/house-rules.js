// Sends the house-rules pages' forms in the background and shows the answer in the same page, so that Back
// never asks to send one again, and a dropped connection loses no typing.
import { sendRequest } from "../common/request.js";
import {
  copyOpenFolds,
  currentEditor,
  discardDraft,
  isPageOutdated,
  parseElement,
  restoreDraft,
  saveDraft,
  saveTyping,
} from "./editor-draft.js";

const PAGE_STATUSES = [200, 409, 422];
const NO_ANSWER = "No answer came. What you typed is still here: check the connection and try again.";
const CHANGED = "Changed. Tap to see.";

let lastPressedButton; // Safari before 15.4 has no event.submitter
let isSending = false;
let editCount = 0;
let savedEditor; // the editor as it was typed in, while the new totals stand in its place

const main = () => document.querySelector("main");

// Hides each part of a form whose data-unless field has one of the values in its data-is.
function toggleDependentFields() {
  for (const part of document.querySelectorAll("[data-unless]")) {
    const field = part.closest("form").elements[part.dataset.unless];
    const isUnchecked = field.type === "checkbox" && !field.checked;
    part.hidden = JSON.parse(part.dataset.is).includes(isUnchecked ? false : field.value);
  }
}

// Asks the server to word the closed folds' values again. Until it answers, they say only that they changed.
async function refreshValues() {
  const editor = currentEditor();
  if (isSending || !editor?.querySelector("details:not([open]) [data-changed]")) return;
  const form = new URLSearchParams(new FormData(editor));
  form.set("more", "");
  const editCountSent = editCount;
  const { status, body } = await sendRequest(editor.action, { method: "POST", form });
  if (status !== 200 || editCountSent !== editCount) return;
  const answer = parseElement(body, "main");
  for (const values of editor.querySelectorAll("[data-changed]")) {
    values.replaceWith(answer.querySelector(`#${values.id}`) ?? values);
  }
  saveDraft();
}

// Opens the folds around the box that a link points to, which Safari does not do by itself.
function unfoldTarget(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.closest(".editor")) return;
  for (const fold of currentEditor().querySelectorAll("details")) {
    if (fold.contains(target)) fold.open = true;
  }
  target.scrollIntoView();
}

// Shows the content as a new page: scrolled to the top, with the focus on its message or heading.
function showFromTop(content) {
  if (content !== main()) main().replaceWith(content);
  const heading = content.querySelector("h1");
  document.title = `${heading.textContent} · Scorekeeper`;
  const first = content.querySelector("[role=alert], [role=status]") ?? heading;
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// Shows the content after a button that adds or removes boxes.
// The button stays under the finger, for the next tap.
function showInPlace(content, button) {
  const previousTop = button.getBoundingClientRect().top;
  main().replaceWith(content);
  const buttons = [...content.querySelectorAll("button")];
  const sameButton = buttons.find((other) => other.name === button.name && other.value === button.value);
  if (sameButton) scrollBy(0, sameButton.getBoundingClientRect().top - previousTop);
  const added = content.querySelector("[autofocus]");
  const isAddedVisible = Boolean(added?.offsetParent);
  if (isAddedVisible) added.focus();
  else sameButton?.focus();
}

// Replaces the page's content with the server's.
// Leaving the editor adds a history entry, so Back returns to it.
function renderResponse(html, button) {
  const content = parseElement(html, "main");
  copyOpenFolds(main(), content);
  const staysEditor = content.querySelector(".editor");
  if (staysEditor) savedEditor = undefined;
  else if (currentEditor()) {
    savedEditor = main();
    history.pushState(null, "");
  }
  if (staysEditor && button.hasAttribute("formaction")) showInPlace(content, button);
  else showFromTop(content);
  saveDraft();
}

function showError(message, button) {
  const notice = document.createElement("span");
  notice.className = "notice bad unsent";
  notice.setAttribute("role", "alert");
  notice.textContent = message;
  button.before(notice);
  notice.scrollIntoView({ block: "nearest" });
}

async function send(url, button, form) {
  if (isSending) return;
  isSending = true;
  document.querySelector(".unsent")?.remove();
  // Whatever was typed from now on would be lost when the answer is drawn.
  const fields = main().querySelectorAll("input, select, textarea, button");
  for (const field of fields) field.disabled = true;
  const headers = { Accept: "application/json" };
  const { status, body } = await sendRequest(url, { method: form ? "POST" : "GET", form, headers });
  for (const field of fields) field.disabled = false;
  isSending = false;

  if (body?.location) {
    discardDraft();
    location.assign(body.location);
  } else if (body?.errors) showError(body.errors.map((error) => error.message).join(" "), button);
  else if (PAGE_STATUSES.includes(status)) renderResponse(body, button);
  else showError(NO_ANSWER, button);
}

document.addEventListener("click", (event) => {
  lastPressedButton = event.target.closest("button:not(.unseen)");
  const link = event.target.closest("a");
  if (link?.hasAttribute("data-in-place")) {
    event.preventDefault();
    send(link.href, link);
  } else if (link?.hasAttribute("data-cancel")) discardDraft();
  else if (link?.hash) unfoldTarget(link.hash);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  const button =
    lastPressedButton?.form === form ? lastPressedButton : [...form.querySelectorAll("button")].pop();
  const data = new FormData(form);
  if (button.name) data.append(button.name, button.value);
  send(form.action, button, form.enctype === "multipart/form-data" ? data : new URLSearchParams(data));
});

document.addEventListener("input", (event) => {
  if (!event.target.closest(".editor")) return;
  editCount += 1;
  const values = event.target.closest(".subject")?.querySelector(".values");
  if (values) values.textContent = CHANGED;
  values?.toggleAttribute("data-changed", true);
  toggleDependentFields();
  saveTyping();
});

// A fold's toggle event does not bubble.
document.addEventListener(
  "toggle",
  (event) => {
    saveDraft();
    if (!event.target.open) refreshValues();
  },
  { capture: true },
);

addEventListener("pageshow", (event) => {
  if (event.persisted && isPageOutdated()) location.reload();
  toggleDependentFields();
});
addEventListener("popstate", () => {
  if (savedEditor) showFromTop(savedEditor);
  savedEditor = undefined;
});

restoreDraft();
refreshValues();
unfoldTarget(location.hash);
