// Keeps the part of a page marked data-live up to date, with any others marked data-follows.
// It says "redrawn" on the document when they change.
import { ask } from "./request.js";

const POLL = 2000;
const live = () => document.querySelector("[data-live]");

// A fold stays as the reader left it.
function replace(old, fresh) {
  for (const fold of fresh.querySelectorAll("details[id]")) {
    fold.open = document.getElementById(fold.id)?.open ?? fold.open;
  }
  old.replaceWith(fresh);
}

function redraw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const part = fresh.querySelector("[data-live]");
  if (!part) return false; // a Wi-Fi's sign-in page, perhaps
  const moved = part.dataset.live !== live().dataset.live;
  const place = scrollY;
  replace(live(), part);
  for (const other of fresh.querySelectorAll("[data-follows]")) {
    const old = document.getElementById(other.id);
    if (old) replace(old, other);
  }
  // The meeting has another date, which the rest of the page shows too.
  if (moved) location.replace(part.dataset.live);
  document.dispatchEvent(new Event("redrawn"));
  scrollTo(0, place);
  return true;
}

async function refresh() {
  const { live: address, stamp } = live().dataset;
  const { status, body } = await ask(address, { headers: { "If-None-Match": `"${stamp}"` } });
  if (status === 404) location.reload();
  const reached = status === 304 || (status === 200 && redraw(body));
  live().querySelector("[data-offline]").hidden = reached;
}

async function poll() {
  const isTyping = document.activeElement?.matches("[data-follows] input");
  if (!document.hidden && !isTyping) await refresh();
  setTimeout(poll, POLL);
}

poll();
