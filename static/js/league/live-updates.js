// Keeps the part of a page marked data-live up to date, with any others marked data-follows.
// It dispatches "redrawn" on the document when they change, with the rest of the fresh page as its detail.
import { sendRequest } from "../common/request.js";

const POLL_INTERVAL = 2000;
const livePart = () => document.querySelector("[data-live]");

// Replaces a part of the page. Its folds stay as the reader left them.
function replacePart(old, fresh) {
  for (const fold of fresh.querySelectorAll("details[id]")) {
    fold.open = document.getElementById(fold.id)?.open ?? fold.open;
  }
  old.replaceWith(fresh);
}

// Returns what has taken the place of a control that was replaced, so that it can have the focus.
function findSuccessor(control) {
  if (control.id) return document.getElementById(control.id);
  const candidates = [...document.getElementsByTagName(control.tagName)];
  return candidates.find((other) => other.textContent === control.textContent && other.href === control.href);
}

// Shows the live parts of a fresh copy of the page. Returns whether it had any.
function render(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const part = fresh.querySelector("[data-live]");
  if (!part) return false; // a Wi-Fi's sign-in page, perhaps
  const hasMoved = part.dataset.live !== livePart().dataset.live;
  const scrollPosition = scrollY;
  const focused = document.activeElement;
  replacePart(livePart(), part);
  for (const follower of fresh.querySelectorAll("[data-follows]")) {
    const old = document.getElementById(follower.id);
    if (old) replacePart(old, follower);
  }
  // The meeting has another date, which the rest of the page shows too.
  if (hasMoved) location.replace(part.dataset.live);
  document.dispatchEvent(new CustomEvent("redrawn", { detail: fresh }));
  if (!focused.isConnected) findSuccessor(focused)?.focus({ preventScroll: true });
  scrollTo(0, scrollPosition);
  return true;
}

async function refresh() {
  const { live: address, version } = livePart().dataset;
  const { status, body } = await sendRequest(address, { headers: { "If-None-Match": `"${version}"` } });
  if (status === 404) location.reload();
  const reached = status === 304 || (status === 200 && render(body));
  livePart().querySelector("[data-offline]").hidden = reached;
}

async function poll() {
  const isTyping = document.activeElement?.matches("[data-follows] input");
  if (!document.hidden && !isTyping) await refresh();
  setTimeout(poll, POLL_INTERVAL);
}

poll();
