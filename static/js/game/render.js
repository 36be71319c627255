// Chooses the screen for the route and the state of the game, and renders the page.

import { rowOf } from "../rules/scoring.js";
import { cursor, hasTyping, startCounting } from "./counting/cursor.js";
import { checkCountFits, countScreen } from "./counting/screen.js";
import { lazyModules, loadModule } from "./lazy-modules.js";
import { blockedSaves } from "./ledger/ledger.js";
import { meldScreen } from "./screens/meld-tab.js";
import { notingScreen } from "./screens/notes.js";
import { playScreen } from "./screens/play.js";
import { rematchScreen, resultScreen, sharingScreen } from "./screens/result.js";
import { refreshRulesTab } from "./screens/rules-tab.js";
import { sheetScreen } from "./screens/sheet-tab.js";
import { acceptsEntries, ledger, scoreboard, updateLedger } from "./state/current-game.js";
import { page, sheet } from "./state/page-data.js";
import { backToScore, flashMessage, route, showFlash } from "./state/route.js";
import { heading, isLargeText, questionLayout } from "./ui/components.js";
import { $, h, patch, redraw } from "./ui/dom.js";
import { connectionStatus } from "./ui/messages.js";
import { markMoreBelow } from "./ui/more-below.js";
import { isSubmitting } from "./ui/receipt.js";

let previousScreen = null;
let previousTile = null;
// The round that was being played when its count began.
let countBeganIn = null;

// Returns the screen for counting the round. If it can no longer be counted, leaves it and returns null.
function openCount(round) {
  if (cursor.round !== round) {
    startCounting(round, route.problem);
    countBeganIn = scoreboard.round;
  }
  const isFinishedElsewhere = countBeganIn === round && scoreboard.complete(round);
  const canCount = page.can_score && acceptsEntries(round) && !isFinishedElsewhere;
  // Another phone finishing the round must not take the pad from someone typing on it.
  if (canCount || hasTyping()) return countScreen();
  backToScore();
  if (isFinishedElsewhere) showFlash(`Round ${round} was finished on another phone.`);
  return null;
}

// Returns the question about a restored backup, or nothing while its script has not arrived.
function restoreQuestion() {
  // It only ever follows an answer from the server, so it is left out of the first load.
  loadModule("restored");
  const helpers = { h, redraw, heading, updateLedger, questionLayout };
  return lazyModules.restored?.restoredScreen(ledger, helpers);
}

// Returns the question about a blocked save. Until its script has arrived, the Score tab has a reminder.
function blockedSaveQuestion(openRound) {
  if (!blockedSaves(ledger).length) return null;
  loadModule("question");
  return lazyModules.question?.questionScreen(openRound);
}

function scoreScreen() {
  const restoreScreen = ledger.restored && restoreQuestion();
  if (restoreScreen) return restoreScreen;

  const openRound = page.can_score || page.locked ? route.round : null;
  const isBlocked = blockedSaves(ledger).some((save) => save.round === openRound);
  if (openRound && !isBlocked) {
    const screen = openCount(openRound);
    if (screen) return screen;
  }
  cursor.round = null;
  const question = blockedSaveQuestion(openRound);
  if (question) return question;
  if (scoreboard.round) return rowOf(sheet, route.noting) ? notingScreen(route) : playScreen();
  if (route.sharing) return sharingScreen();
  return route.rematch ? rematchScreen() : resultScreen();
}

// Returns the tab's screen. The Rules and More tabs have none: they are panels that the server wrote.
function screenOf(view) {
  if (view === "score") return scoreScreen();
  if (view === "sheet") return sheetScreen();
  return view === "meld" ? meldScreen() : null;
}

function renderFrame(view) {
  for (const tab of $("tabs").children) tab.setAttribute("aria-current", tab.dataset.view === view);
  // The Score tab has a line of its own for the flash message.
  const message = view === "score" ? "" : flashMessage;
  patch($("status"), [connectionStatus() || message]);
  if (ledger.game.clock) loadModule("clock");
  lazyModules.clock?.showClock($("clock"), scoreboard.round && ledger.game.clock);
}

export function renderScreen() {
  // A save's screen stays as it was until the answer, or a moment has passed.
  $("table").classList.toggle("busy", isSubmitting);
  if (isSubmitting) return;
  const view = ledger.restored ? "score" : route.view;
  document.body.classList.toggle("large", isLargeText());
  const screen = screenOf(view);
  const id = screen?.attributes.id ?? view;
  patch($("table"), [screen]);
  document.body.dataset.screen = id;
  for (const panel of ["rules", "more"]) $(panel).hidden = panel !== view;
  renderFrame(view);
  if (previousScreen && id !== previousScreen) {
    $("table").parentNode.scrollTop = 0;
    $(id).querySelector("h1")?.focus({ preventScroll: true });
  }
  previousScreen = id;
  checkCountFits();
  showNewTile();
  markMoreBelow();
  if (view === "rules") refreshRulesTab();
}

// Brings a newly selected side or tile into view.
function showNewTile() {
  const selected = $("count") ? String([cursor.side, cursor.key, cursor.asking?.question]) : null;
  if (selected === previousTile) return;
  previousTile = selected;
  $("note")?.focus();
  // The button that was tapped may have gone with its question. A screen reader then reads the new one.
  if (document.activeElement === document.body) $("prompt")?.focus({ preventScroll: true });
  $("lines")?.scrollTo(0, 0);
  $("answer")?.scrollIntoView({ block: "nearest" });
}
