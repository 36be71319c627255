// Sends the house-rules pages' forms in the background and shows the answer in the same page, so that Back
// never asks to send one again, and a dropped connection loses no typing.
import { sendRequest } from "../common/request.js";

const PAGE_STATUSES = [200, 409, 422];
const NO_ANSWER = "No answer came. What you typed is still here: check the connection and try again.";

let lastPressedButton; // Safari before 15.4 has no event.submitter
let isSending = false;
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
  const content = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  for (const fallback of content.querySelectorAll("noscript")) fallback.remove();
  for (const fold of main().querySelectorAll("details[open]")) {
    content.querySelector(`#${fold.id}`)?.setAttribute("open", "");
  }
  const staysEditor = content.querySelector(".editor");
  if (staysEditor) savedEditor = undefined;
  else if (main().querySelector(".editor")) {
    savedEditor = main();
    history.pushState(null, "");
  }
  if (staysEditor && button.hasAttribute("formaction")) showInPlace(content, button);
  else showFromTop(content);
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

  if (body?.location) location.assign(body.location);
  else if (body?.errors) showError(body.errors.map((error) => error.message).join(" "), button);
  else if (PAGE_STATUSES.includes(status)) renderResponse(body, button);
  else showError(NO_ANSWER, button);
}

document.addEventListener("click", (event) => {
  lastPressedButton = event.target.closest("button:not(.unseen)");
  const link = event.target.closest("a[data-in-place]");
  if (link) {
    event.preventDefault();
    send(link.href, link);
  }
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

document.addEventListener("change", toggleDependentFields);
addEventListener("pageshow", toggleDependentFields);
addEventListener("popstate", () => {
  if (savedEditor) showFromTop(savedEditor);
  savedEditor = undefined;
});
