// Keeps the second half of a double tap from landing on whatever the first half put there.
// It goes by time and place, because iOS never counts clicks.
import { $ } from "./page.js";

const DOUBLE_TAP = 450; // milliseconds
let lastTap = null;
let shieldTimer;

function guard(event) {
  const shield = $("shield");
  const control = event.target.closest("#table button, #table a");
  // A keyboard's click has no detail. Digits and cards are meant to be tapped twice.
  if (!event.detail || event.target === shield) return;
  const box = control?.getBoundingClientRect();
  const x = event.clientX || box?.left + box?.width / 2;
  const y = event.clientY || box?.top + box?.height / 2;
  const isSoon = event.timeStamp - lastTap?.time < DOUBLE_TAP;
  if (isSoon && Math.hypot(x - lastTap.x, y - lastTap.y) < 24) {
    event.preventDefault();
    return event.stopPropagation();
  }
  lastTap = control && !control.matches(".repeats") ? { x, y, time: event.timeStamp } : null;
  // The shield keeps the control beneath from even looking pressed.
  shield.hidden = !lastTap;
  shield.style = `left:${x}px;top:${y}px`;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.toggleAttribute("hidden", true), DOUBLE_TAP);
}

export const guardTaps = () => addEventListener("click", guard, true);
