// Counting with a hardware keyboard. Tab and Space reach everything too.
import { cursor, markOut, moveCursor, OUT, tapBack, tapKey } from "./counting.js";
import { pressGo } from "./pad.js";
import { $ } from "./page.js";
import { mySides } from "./phone.js";
import { goTo } from "./place.js";
import { sending } from "./receipt.js";
import { NOTE } from "./records.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function stepThroughTiles(step) {
  const stops = [...document.querySelectorAll(".tile:not(.out):not(.act):not(#tile-more):not(#tile-_note)")];
  stops[stops.indexOf($(`tile-${cursor.key}`)) + step]?.click();
}

// Returns what the key does, if anything.
function actionOf({ key, target, repeat }) {
  if (key === "Escape") return () => (cursor.asking ? moveCursor() : goTo({}, true));
  if (cursor.asking || cursor.key === NOTE) return null;
  if (STEPS[key]) return () => stepThroughTiles(STEPS[key]);
  if (cursor.key === OUT)
    return /^\d$/.test(key) && key <= mySides().length && (() => markOut(mySides()[key - 1]));
  if (/^[-+\d]$/.test(key)) return () => tapKey(key);
  if (key === "Backspace") return tapBack;
  // On any other button, Enter presses that button.
  const isFree = !target.matches("button") || target.matches(".tile[aria-current]");
  return key === "Enter" && isFree && (() => repeat || pressGo());
}

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    const isOurs = $("count") && !sending && !event.ctrlKey && !event.metaKey && !event.altKey;
    const act = isOurs && event.target !== $("note") && actionOf(event);
    if (!act) return;
    event.preventDefault();
    act();
    // After the drawing, so that Enter next means "go on".
    queueMicrotask(() => (cursor.asking ? $("choices")?.firstChild : $(`tile-${cursor.key}`))?.focus());
  });
}
