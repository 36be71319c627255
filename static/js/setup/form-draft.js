// Brings the draft up to date when a form that was filled from it is left unsent.
// The browser's Back leads to the summary of the rules, and from there to a fresh copy of the form.
const script = document.querySelector("[data-draft-url]");
const form = script.closest("form");
let isSent = false;

form.addEventListener("submit", () => {
  isSent = true;
});

// Back can bring a form that was sent out of the browser's cache, to be typed in again.
form.addEventListener("input", () => {
  isSent = false;
});

addEventListener("pagehide", () => {
  if (!isSent) navigator.sendBeacon(script.dataset.draftUrl, new URLSearchParams(new FormData(form)));
});
