// Keeps the second half of a double tap from landing on whatever the first half put there.
// It goes by time and position, because iOS never counts clicks.
import { $ } from "./dom.js";

const DOUBLE_TAP = 450; // milliseconds
const BOUNCE = 300;
const SLOW_REPEAT = 1500;
const SAME_SPOT = 24; // pixels
let lastTap = null;
let shieldTimer;

// The control that was tapped at this same spot a moment before the tap being handled, if any.
export let tappedJustBefore = null;

// Returns how long a second tap is ignored. Some controls are meant to be tapped again: one that `repeats`,
// such as a digit of the points, at once, and a `brisk` one, such as "2 clean, 2 dirty", after a moment.
function guardTime(control) {
  if (!control || control.matches(".repeats")) return 0;
  return control.matches(".brisk") ? BOUNCE : DOUBLE_TAP;
}

// Returns the time since the last tap if that was at the same spot, and otherwise Infinity.
function timeSinceSameSpot({ x, y, time }) {
  const isSameSpot = lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT;
  return isSameSpot ? time - lastTap.time : Infinity;
}

function handleTap(event) {
  const shield = $("shield");
  tappedJustBefore = null;
  // A keyboard's click has no detail.
  if (!event.detail || event.target === shield) return;
  const control = event.target.closest("#table button, #table a");
  // A click with no position is taken to be at the middle of its control.
  const box = control?.getBoundingClientRect();
  const x = event.clientX || box?.left + box?.width / 2;
  const y = event.clientY || box?.top + box?.height / 2;
  const tap = { x, y, time: event.timeStamp, control, guard: guardTime(control) };
  const pause = timeSinceSameSpot(tap);
  if (pause < lastTap?.guard) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (pause < SLOW_REPEAT) tappedJustBefore = lastTap.control;
  lastTap = tap;
  // The shield keeps the control beneath from even looking pressed.
  shield.hidden = !tap.guard;
  shield.style = `left:${x}px;top:${y}px`;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.toggleAttribute("hidden", true), tap.guard);
}

export const preventDoubleTaps = () => addEventListener("click", handleTap, { capture: true });
