// Describes the question about a blocked save: one that conflicts, or that the server turned down.
// The save stays on the phone until someone answers.
//
// It only ever follows an answer from the server, so it is left out of the first load.

import { isFinal } from "../../rules/game.js";
import { formatNumber } from "../../rules/numbers.js";
import { rowOf, score } from "../../rules/scoring.js";
import {
  backToScore,
  button,
  chip,
  h,
  heading,
  labelOf,
  ledger,
  nameOf,
  navigate,
  questionLayout,
  redraw,
  ruleLink,
  sheet,
  shortName,
  submitRound,
  updateLedger,
} from "../bundle.js";
import { blockedSaves, conflictsOf, serverRecord } from "../ledger/ledger.js";
import {
  canKeepBoth,
  resend,
  resendWithCurrentNames,
  resolveConflict,
  returnToDrafts,
  withdrawSave,
} from "../ledger/outbox.js";
import { changedKeys, NOTE_KEY, sameRecord, UNKNOWN_RECORD, valueAt } from "../ledger/records.js";

// The rounds whose questions were put off, and the one that is about to be thrown away.
let postponedRounds = [];
let roundToDiscard = null;

// Describes a table of the lines in which this phone's record differs from the server's.
function comparisonTable(round, mine, theirLabel) {
  const theirs = serverRecord(ledger, round, mine.side);
  const line = (label, cell) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      [mine, theirs].map((record) => h("td.figure", cell(record))),
    );
  const lineOf = (key) =>
    key === NOTE_KEY
      ? line("Note", (record) => h("bdi.words", record.note))
      : line(labelOf(key), (record) => formatNumber(valueAt(record, key)));
  return h(
    "table.versions",
    h("caption", chip(mine.side), " ", shortName(mine.side)),
    h("thead", h("tr", h("td"), h("th.figure", "This phone"), h("th.figure", theirLabel))),
    h("tbody", changedKeys(mine, theirs).map(lineOf)),
    h(
      "tfoot",
      line("Score", (record) =>
        isFinal(record) ? formatNumber(score(sheet, round, record.entry)) : "none yet",
      ),
    ),
  );
}

function conflictQuestion({ round }, conflicts) {
  const choiceButton = (selector, choice, label) =>
    button(selector, () => submitRound(round, resolveConflict, choice), label);
  const canMerge = conflicts.every((mine) => canKeepBoth(mine, serverRecord(ledger, round, mine.side)));
  // After a restore, the other count may be this phone's own earlier one.
  const isRestored = conflicts.some(({ base }) => sameRecord(base, UNKNOWN_RECORD));
  return {
    title: isRestored ? `The server’s round ${round} differs` : `Another phone changed round ${round}`,
    details: conflicts.map((mine) => comparisonTable(round, mine, isRestored ? "Server" : "Other phone")),
    choices: [
      canMerge && choiceButton(".primary", "both", "Keep both"),
      choiceButton("", "mine", "Keep this phone’s"),
      choiceButton("", "theirs", "Keep the other’s"),
    ],
  };
}

// Lists a side's unsaved counts, to be read out to whoever can still enter them.
function unsavedFigures(round, { side, entry }) {
  const lines = Object.entries(entry ?? {}).map(([key, count]) => `${labelOf(key)} ${formatNumber(count)}`);
  return h(
    "p.hint",
    h("b", `${nameOf(side)} ${formatNumber(score(sheet, round, entry))}. `),
    lines.join(", "),
  );
}

// Whether the problem is a count in the save for a line that the rules no longer have.
const isDroppedLine = ({ items }, { field }) =>
  !rowOf(sheet, field) && items.some(({ entry }) => entry?.[field] > 0);

function withoutDroppedLines(item) {
  if (!item.entry) return item;
  const remaining = Object.entries(item.entry).filter(([key]) => rowOf(sheet, key));
  return { ...item, entry: Object.fromEntries(remaining) };
}

function problemNotice(save, problem) {
  const message = isDroppedLine(save, problem)
    ? `The rules no longer have the line “${labelOf(problem.field)}”.`
    : problem.message;
  return h("p.notice.bad", message, " ", ruleLink(problem.topic));
}

// Describes the button that sends a refused save again, changed as its refusal calls for.
function retryButton(save) {
  const { errors } = save.refusal;
  const submitButton = (label, ...args) => button("", () => submitRound(save.round, ...args), label);
  if (errors.some(({ field }) => field === "name")) {
    return submitButton("Save for these players", resendWithCurrentNames);
  }
  if (errors.some((error) => isDroppedLine(save, error))) {
    return submitButton("Save without that line", resend, withoutDroppedLines);
  }
  const unchanged = (item) => item;
  if (errors.length) return submitButton("Try again", resend, unchanged);
  return submitButton("Save anyway", resend, unchanged, { anyway: true });
}

// Describes the button that gives up a refused save. A first count would be lost, so that takes two taps.
function discardButton({ round, items, undo }) {
  const wasSaved = undo || items.every(({ base }) => isFinal(base));
  const handleClick = () => {
    if (wasSaved || roundToDiscard === round) {
      roundToDiscard = null;
      submitRound(round, withdrawSave);
    } else {
      roundToDiscard = round;
      redraw();
    }
  };
  if (roundToDiscard === round) return button(".danger", handleClick, "Yes, lose what I typed");
  return button(".danger", handleClick, wasSaved ? "Leave it as it was" : "Throw it away");
}

function refusalQuestion(save) {
  const { round, items, undo } = save;
  const { errors, warnings } = save.refusal;
  const problems = [...errors, ...warnings];
  const isClosed = errors.some(({ field }) => field === "locked" || field === "ended");
  const canChange = !undo && !isClosed && items.some(isFinal);
  const handleChange = () => {
    updateLedger(returnToDrafts, round);
    navigate({ round, problem: problems[0] }, { replace: true });
  };
  const failure = undo ? `Round ${round} is not undone` : `Round ${round} is not saved`;
  return {
    title: errors.length ? failure : `Is round ${round} right?`,
    details: [
      problems.map((problem) => problemNotice(save, problem)),
      isClosed && !undo && items.map((item) => unsavedFigures(round, item)),
    ],
    choices: [
      canChange && button(".primary", handleChange, "Change it"),
      retryButton(save),
      discardButton(save),
    ],
  };
}

// Returns the blocked save to ask about: the open round's, or else the first that was not put off.
function saveToAskAbout(openRound) {
  const saves = blockedSaves(ledger);
  if (openRound) return saves.find((save) => save.round === openRound);
  return saves.find((save) => !postponedRounds.includes(save.round));
}

// Returns the question, or null if there is none to ask now.
export function questionScreen(openRound) {
  const save = saveToAskAbout(openRound);
  if (!save) return null;
  postponedRounds = postponedRounds.filter((round) => round !== save.round);
  const conflicts = conflictsOf(ledger, save);
  const { title, details, choices } = conflicts.length
    ? conflictQuestion(save, conflicts)
    : refusalQuestion(save);
  const postpone = () => {
    postponedRounds = blockedSaves(ledger).map(({ round }) => round);
    roundToDiscard = null;
    backToScore();
  };
  return questionLayout([heading(title), button(".back", postpone, "Later")], details, choices);
}
