// The house-rules pages. Their forms are sent in the background and answered in place, so that Back never
// asks to send one again, and a dropped connection loses no typing.
import { ask } from "./request.js";

const PAGES = [200, 409, 422];
const NO_ANSWER = "No answer came. What you typed is still here: check the connection and try again.";

let pressed; // Safari before 15.4 has no event.submitter
let waiting = false;
let editor; // the editor as it was typed in, while the new totals stand in its place

const main = () => document.querySelector("main");

function followChoices() {
  for (const part of document.querySelectorAll("[data-unless]")) {
    const field = part.closest("form").elements[part.dataset.unless];
    const value = field.type === "checkbox" ? field.checked && field.value : field.value;
    part.hidden = JSON.parse(part.dataset.is).includes(value);
  }
}

function showFromTop(content) {
  if (content !== main()) main().replaceWith(content);
  const heading = content.querySelector("h1");
  document.title = `${heading.textContent} · Scorekeeper`;
  const first = content.querySelector("[role=alert], [role=status]") ?? heading;
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// After a button that adds or removes boxes. The button stays under the finger, for the next tap.
function showInPlace(content, button) {
  const height = button.getBoundingClientRect().top;
  main().replaceWith(content);
  const buttons = [...content.querySelectorAll("button")];
  const again = buttons.find((other) => other.name === button.name && other.value === button.value);
  if (again) scrollBy(0, again.getBoundingClientRect().top - height);
  const added = content.querySelector("[autofocus]");
  (added?.offsetParent ? added : again)?.focus();
}

function show(html, button) {
  const content = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  for (const fallback of content.querySelectorAll("noscript")) fallback.remove();
  for (const fold of main().querySelectorAll("details[open]")) {
    content.querySelector(`#${fold.id}`)?.setAttribute("open", "");
  }
  const staysEditor = content.querySelector(".editor");
  if (staysEditor) editor = undefined;
  else if (main().querySelector(".editor")) {
    editor = main();
    history.pushState(null, "");
  }
  if (staysEditor && button.hasAttribute("formaction")) showInPlace(content, button);
  else showFromTop(content);
}

function report(message, button) {
  const notice = document.createElement("span");
  notice.className = "notice bad unsent";
  notice.setAttribute("role", "alert");
  notice.textContent = message;
  button.before(notice);
  notice.scrollIntoView({ block: "nearest" });
}

async function send(url, button, form) {
  if (waiting) return;
  waiting = true;
  document.querySelector(".unsent")?.remove();
  // Whatever was typed from now on would be lost when the answer is drawn.
  const fields = main().querySelectorAll("input, select, textarea, button");
  for (const field of fields) field.disabled = true;
  const headers = { Accept: "application/json" };
  const { status, body } = await ask(url, { method: form ? "POST" : "GET", form, headers });
  for (const field of fields) field.disabled = false;
  waiting = false;

  if (body?.location) location.assign(body.location);
  else if (body?.errors) report(body.errors.map((error) => error.message).join(" "), button);
  else if (PAGES.includes(status)) show(body, button);
  else report(NO_ANSWER, button);
}

document.addEventListener("click", (event) => {
  pressed = event.target.closest("button:not(.unseen)");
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
  const button = pressed?.form === form ? pressed : [...form.querySelectorAll("button")].pop();
  const data = new FormData(form);
  if (button.name) data.append(button.name, button.value);
  send(form.action, button, form.enctype === "multipart/form-data" ? data : new URLSearchParams(data));
});

document.addEventListener("change", followChoices);
addEventListener("pageshow", followChoices);
addEventListener("popstate", () => {
  if (editor) showFromTop(editor);
  editor = undefined;
});
