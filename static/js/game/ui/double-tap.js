// Keeps the second half of a double tap from landing on whatever the first half put there.
// It goes by time and position, because iOS never counts clicks.
import { $ } from "./dom.js";

const DOUBLE_TAP = 450; // milliseconds
const BOUNCE = 300;
const SAME_SPOT = 24; // pixels
let lastTap = null;
let shieldTimer;

// Returns how long a second tap is ignored. Some controls are meant to be tapped again: one that `repeats`,
// such as a digit of the points, at once, and a `brisk` one, such as "2 clean, 2 dirty", after a moment.
function guardTime(control) {
  if (!control || control.matches(".repeats")) return 0;
  return control.matches(".brisk") ? BOUNCE : DOUBLE_TAP;
}

function isDoubleTap({ x, y, time }) {
  if (!lastTap) return false;
  return time - lastTap.time < lastTap.guard && Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT;
}

function handleTap(event) {
  const shield = $("shield");
  // A keyboard's click has no detail.
  if (!event.detail || event.target === shield) return;
  const control = event.target.closest("#table button, #table a");
  // A click with no position is taken to be at the middle of its control.
  const box = control?.getBoundingClientRect();
  const x = event.clientX || box?.left + box?.width / 2;
  const y = event.clientY || box?.top + box?.height / 2;
  const tap = { x, y, time: event.timeStamp, guard: guardTime(control) };
  if (isDoubleTap(tap)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastTap = tap.guard ? tap : null;
  // The shield keeps the control beneath from even looking pressed.
  shield.hidden = !lastTap;
  shield.style = `left:${x}px;top:${y}px`;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.toggleAttribute("hidden", true), tap.guard);
}

export const preventDoubleTaps = () => addEventListener("click", handleTap, { capture: true });
