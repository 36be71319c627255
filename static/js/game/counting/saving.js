// Ends a count: saves it, clears the round, or discards the typing. Each asks first if it must.

import { currentTexts, removeDraft } from "../ledger/ledger.js";
import { clearRound, saveTyping } from "../ledger/outbox.js";
import { parseTyped, recordOf, WENT_OUT } from "../ledger/records.js";
import { ledger, mySides, updateLedger } from "../state/current-game.js";
import { sheet, sideWord } from "../state/page-data.js";
import { backToScore } from "../state/route.js";
import { namesOf, shortName } from "../ui/components.js";
import { submitRound } from "../ui/receipt.js";
import {
  askQuestion,
  cursor,
  GO_BACK,
  hasTwoScores,
  isCounted,
  mustAskWhoIsOut,
  selectTile,
  setText,
  showProblem,
  storeAnsweredLines,
  textOf,
} from "./cursor.js";
import { isInRange } from "./typing.js";

const briefNames = (sideList) =>
  sideList.length > 2 ? `${sideList.length} ${sideWord}s` : namesOf(sideList, shortName);

// Asks whether the side's paper total or its counts stand, blanks the other, and calls `retry`.
function askWhichScore(side, retry) {
  const { entry } = recordOf(currentTexts(ledger, cursor.round, side), { final: true });
  const countKeys = Object.keys(entry).filter((key) => key !== "total");
  const blankAndRetry = (keys) => {
    for (const key of keys) setText(key, "", side);
    retry();
  };
  askQuestion(`${shortName(side)}: a total from paper, or the counts?`, [
    { label: "The paper total", action: () => blankAndRetry(countKeys) },
    { label: "The counts", action: () => blankAndRetry(["total"]) },
    GO_BACK,
  ]);
}

// Saves the round with these sides counted. What is typed for the others is saved as partial.
export function saveSides(counted) {
  if (mustAskWhoIsOut()) return selectTile(WENT_OUT);
  for (const side of mySides()) {
    const invalidRow = sheet.rows.find((row) => !isInRange(row, parseTyped(textOf(row.key, side))));
    if (invalidRow) return showProblem({ side, field: invalidRow.key, message: invalidRow.hint });
    if (hasTwoScores(side)) return askWhichScore(side, () => saveSides(counted));
  }
  storeAnsweredLines();
  submitRound(cursor.round, saveTyping, mySides(), counted);
}

// Saves all of this phone's sides. One with nothing entered is never saved as 0 unasked.
export function saveRound() {
  if (mustAskWhoIsOut()) return selectTile(WENT_OUT);
  const ready = mySides().filter(isCounted);
  const uncounted = mySides().filter((side) => !isCounted(side));
  if (!uncounted.length) return saveSides(ready);
  const choices = [];
  if (ready.length) choices.push({ label: `Save ${briefNames(ready)} only`, action: () => saveSides(ready) });
  choices.push({ label: `Score ${briefNames(uncounted)} as shown`, action: () => saveSides(mySides()) });
  askQuestion(`No books or cards for ${briefNames(uncounted)}`, [...choices, GO_BACK]);
}

export function askToClear() {
  const clear = () => submitRound(cursor.round, clearRound, mySides());
  askQuestion(`Clear round ${cursor.round} for ${briefNames(mySides())}?`, [
    GO_BACK,
    { label: "Clear it", action: clear },
  ]);
}

export function askToDiscard() {
  const discard = () => {
    for (const side of mySides()) updateLedger(removeDraft, cursor.round, side);
    backToScore();
  };
  askQuestion(`Throw away the typing in round ${cursor.round}?`, [
    GO_BACK,
    { label: "Throw it away", action: discard },
  ]);
}
