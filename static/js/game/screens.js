// Chooses the screen for where the phone is and how the game stands, and draws it.
import { rowOf } from "../rules/scoring.js";
import { countScreen } from "./count.js";
import { cursor, hasTyping, startCounting } from "./counting.js";
import { h, patch, redraw } from "./draw.js";
import { later, loadLater } from "./later.js";
import { heldSaves } from "./ledger.js";
import { meldScreen } from "./meld.js";
import { connectionText } from "./news.js";
import { notingScreen } from "./notes.js";
import { $, page, sheet } from "./page.js";
import { heading, widthInText } from "./parts.js";
import { change, ledger, standing, takesEntries } from "./phone.js";
import { goTo, place, said, say } from "./place.js";
import { playScreen } from "./play.js";
import { asking, postponed, questionScreen } from "./question.js";
import { sending } from "./receipt.js";
import { rematchScreen, resultScreen, sharingScreen } from "./result.js";
import { keepRulesFresh } from "./rules-tab.js";
import { sheetScreen } from "./score-sheet.js";

let shownScreen = null;
let shownTile = null;
// The round that was being played when its count began.
let countBeganIn = null;

function countingScreen(round) {
  if (cursor.round !== round) {
    startCounting(round, place.problem);
    countBeganIn = standing.round;
  }
  // Another phone finishing the round must not take the pad from someone typing on it.
  const isOvertaken = countBeganIn === round && standing.complete(round);
  if (hasTyping() || (page.scores && takesEntries(round) && !isOvertaken)) return countScreen();
  goTo({}, true);
  if (isOvertaken) say(`Round ${round} was finished on another phone.`);
  return null;
}

function scoreScreen() {
  if (ledger.restored) {
    // It only ever follows an answer from the server, so it is left out of the first load.
    loadLater("restored");
    if (later.restored) return later.restored.restoredScreen(ledger, { h, redraw, change, asking, heading });
  }
  const round = (page.scores || page.locked) && place.round;
  const held = heldSaves(ledger).find((save) =>
    round ? save.round === round : !postponed.includes(save.round),
  );
  if (held) cursor.round = null;
  const screen = held ? questionScreen(held) : round && countingScreen(round);
  if (screen) return screen;
  cursor.round = null;
  if (standing.round) return rowOf(sheet, place.noting) ? notingScreen(place.noting) : playScreen();
  if (place.sharing) return sharingScreen();
  return place.rematch ? rematchScreen() : resultScreen();
}

export function drawScreen() {
  // A save's screen stays as it was until the answer, or a moment has passed.
  $("table").classList.toggle("busy", sending);
  if (sending) return;
  const view = ledger.restored ? "score" : place.view;
  document.body.classList.toggle("large", widthInText() < 19.5);
  const screen = { score: scoreScreen, sheet: sheetScreen, meld: meldScreen }[view]?.();
  const id = screen?.attributes.id ?? view;
  patch($("table"), [screen]);
  document.body.dataset.screen = id;
  for (const panel of ["rules", "more"]) $(panel).hidden = panel !== view;
  for (const tab of $("tabs").children) tab.setAttribute("aria-current", tab.dataset.view === view);
  patch($("status"), [connectionText() || (view !== "score" && said)]);
  if (ledger.game.clock) loadLater("clock");
  later.clock?.showClock($("clock"), standing.round && ledger.game.clock);
  if (id !== shownScreen && shownScreen) {
    scrollTo(0, 0);
    $(id).querySelector("h1")?.focus({ preventScroll: true });
  }
  shownScreen = id;
  keepTileInView();
  if (view === "rules") keepRulesFresh();
}

// At large text the tiles scroll under the pad.
function keepTileInView() {
  const tile = $("count") && $(`tile-${cursor.key}`);
  const where = tile && `${cursor.side}.${cursor.key}`;
  if (where === shownTile) return;
  shownTile = where;
  if (!tile) return;
  $("note")?.focus();
  tile.style.scrollMargin = `64px 0 ${$("prompt").parentNode.offsetHeight + 8}px`;
  tile.scrollIntoView({ block: "nearest" });
}
