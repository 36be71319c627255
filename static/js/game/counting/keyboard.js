// Lets a round be counted with a hardware keyboard. Tab and Space reach everything too.

import { NOTE_KEY, WENT_OUT } from "../ledger/records.js";
import { mySides } from "../state/current-game.js";
import { backToScore } from "../state/route.js";
import { $ } from "../ui/dom.js";
import { isSubmitting } from "../ui/receipt.js";
import { ANYTHING_ELSE, cursor, dismissQuestion, markWentOut, selectTile } from "./cursor.js";
import { handleGo } from "./pad.js";
import { shownRows } from "./tiles.js";
import { backspace, tapKey } from "./typing.js";

const ARROW_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function stepThroughTiles(step) {
  const keys = shownRows().map((row) => row.key);
  const key = keys[keys.indexOf(cursor.key) + step];
  if (key) selectTile(key);
}

// Returns the function that the key runs, or null to leave it to the browser.
function actionOf({ key, target, repeat }) {
  if (key === "Escape") return cursor.asking ? dismissQuestion : backToScore;
  if (cursor.asking || cursor.key === NOTE_KEY || cursor.key === ANYTHING_ELSE) return null;
  if (cursor.key === WENT_OUT) {
    // 1 is the first side, and 0 is nobody.
    const isSideNumber = /^\d$/.test(key) && Number(key) <= mySides().length;
    return isSideNumber ? () => markWentOut(mySides()[Number(key) - 1]) : null;
  }
  if (ARROW_STEPS[key]) return () => stepThroughTiles(ARROW_STEPS[key]);
  if (/^[-+\d]$/.test(key)) return () => tapKey(key);
  if (key === "Backspace") return backspace;
  // On any other button, Enter presses that button.
  const isOnOtherButton = target.matches("button") && !target.matches(".tile[aria-current], #go");
  if (key !== "Enter" || isOnOtherButton) return null;
  return () => {
    if (!repeat) handleGo();
  };
}

function focusCursor() {
  const element = document.querySelector("#choices button, .tile[aria-current]") ?? $("go");
  element?.focus();
}

function handleKeyDown(event) {
  if (!$("count") || isSubmitting || event.target === $("note")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
  // After the redraw, so that Enter next means "go on".
  queueMicrotask(focusCursor);
}

export const listenToKeyboard = () => addEventListener("keydown", handleKeyDown);
