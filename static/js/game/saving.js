// The ways out of a count: saving it, clearing the round, or throwing the typing away. Each asks first if it must.
import {
  cursor,
  hasTwoScores,
  isCounted,
  moveCursor,
  mustAskWhoIsOut,
  OUT,
  pointTo,
  selectTile,
  textOf,
  write,
} from "./counting.js";
import { clearRound, dropDraft, saveTyping, typed } from "./ledger.js";
import { sheet } from "./page.js";
import { namesOf, shortName } from "./parts.js";
import { change, ledger, mySides } from "./phone.js";
import { goTo } from "./place.js";
import { submit } from "./receipt.js";
import { numberIn, recordOf } from "./records.js";

// Each choice is a label and what it does.
const askFirst = (question, ...choices) => moveCursor({ asking: { question, choices } });
const GO_BACK = ["Go back", () => moveCursor()];

const someNames = (list) => (list.length > 2 ? `${list.length} sides` : namesOf(list, shortName));

function pointToMistake(side) {
  const wrong = sheet.rows.find(({ key, least, most }) => {
    const value = numberIn(textOf(key, side));
    return value === null || value < least || value > most;
  });
  if (!wrong) return false;
  pointTo({ side, field: wrong.key, message: wrong.hint });
  return true;
}

function askWhichScore(side, carryOn) {
  if (!hasTwoScores(side)) return false;
  const keys = Object.keys(recordOf(typed(ledger, cursor.round, side), true).entry);
  const blank = (unwanted) => () => {
    for (const key of unwanted) write(key, "", side);
    carryOn();
  };
  askFirst(
    `${shortName(side)}: a total from paper, or the counts?`,
    ["The paper total", blank(keys.filter((key) => key !== "total"))],
    ["The counts", blank(["total"])],
    GO_BACK,
  );
  return true;
}

// Saves the round with these sides counted. What is typed for the others goes along as a note.
export function saveSides(counted) {
  if (mustAskWhoIsOut()) return selectTile(OUT);
  const again = () => saveSides(counted);
  if (mySides().some((side) => pointToMistake(side) || askWhichScore(side, again))) return;
  submit(cursor.round, saveTyping, mySides(), counted);
}

// A side with nothing entered is never saved as 0 unasked.
export function saveRound() {
  if (mustAskWhoIsOut()) return selectTile(OUT);
  const ready = mySides().filter(isCounted);
  const idle = mySides().filter((side) => !isCounted(side));
  if (!idle.length) return saveSides(ready);
  askFirst(
    `No books or cards for ${someNames(idle)}`,
    ready.length && [`Save ${someNames(ready)} only`, () => saveSides(ready)],
    [`Score ${someNames(idle)} as shown`, () => saveSides(mySides())],
    GO_BACK,
  );
}

export function askToClear() {
  const clear = () => submit(cursor.round, clearRound, mySides());
  askFirst(`Clear round ${cursor.round} for ${someNames(mySides())}?`, GO_BACK, ["Clear it", clear]);
}

export function askToDiscard() {
  const discard = () => {
    for (const side of mySides()) change(dropDraft, cursor.round, side);
    goTo({}, true);
  };
  askFirst(`Throw away the typing in round ${cursor.round}?`, GO_BACK, ["Throw it away", discard]);
}
