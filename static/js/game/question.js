// A save that clashes, or that the server turned down, stays on the phone until someone decides.
import { showNumber } from "../rules/numbers.js";
import { rowOf, score } from "../rules/scoring.js";
import { counts } from "../rules/tally.js";
import { h, redraw } from "./draw.js";
import { loadLater } from "./later.js";
import {
  canKeepBoth,
  clashesOf,
  heldSaves,
  mend,
  onServer,
  rename,
  resend,
  resolveClash,
  withdraw,
} from "./ledger.js";
import { sheet } from "./page.js";
import { button, chip, heading, nameOf, ruleLink } from "./parts.js";
import { change, labelOf, ledger } from "./phone.js";
import { goTo } from "./place.js";
import { submit } from "./receipt.js";
import { changedKeys, NOTE, same, UNKNOWN, valueAt } from "./records.js";

// The rounds whose questions were put off, and the one that is about to be thrown away.
export let postponed = [];
let discarding = null;

function bothVersions(round, mine, other) {
  const theirs = onServer(ledger, round, mine.side);
  const line = (label, cell) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      [mine, theirs].map((it) => h("td.figure", cell(it))),
    );
  const lineOf = (key) =>
    key === NOTE
      ? line("Note", (it) => h("bdi.words", it.note))
      : line(labelOf(key), (it) => showNumber(valueAt(it, key)));
  return h(
    "table.versions",
    h("caption", chip(mine.side), " ", nameOf(mine.side)),
    h("thead", h("tr", h("td"), h("th.figure", "This phone"), h("th.figure", other))),
    h("tbody", changedKeys(mine, theirs).map(lineOf)),
    h(
      "tfoot",
      line("Score", (it) => (counts(it) ? showNumber(score(sheet, round, it.entry)) : "none yet")),
    ),
  );
}

function clashQuestion({ round }, clashes) {
  const choose = (choice) => () => submit(round, resolveClash, choice);
  const canJoin = clashes.every((mine) => canKeepBoth(mine, onServer(ledger, round, mine.side)));
  // After a restore, the other count may be this phone's own earlier one.
  const isRestored = clashes.some(({ base }) => same(base, UNKNOWN));
  return [
    isRestored ? `The server’s round ${round} differs` : `Another phone changed round ${round}`,
    clashes.map((mine) => bothVersions(round, mine, isRestored ? "Server" : "Other phone")),
    canJoin && button(".primary", choose("both"), "Keep both"),
    button("", choose("mine"), "Keep this phone’s"),
    button("", choose("theirs"), "Keep the other’s"),
  ];
}

// To be read out to whoever can still enter them.
function heldFigures(round, { side, entry }) {
  const lines = Object.entries(entry ?? {}).map(([key, count]) => `${labelOf(key)} ${showNumber(count)}`);
  return h("p.hint", h("b", `${nameOf(side)} ${showNumber(score(sheet, round, entry))}. `), lines.join(", "));
}

function withoutDroppedLines(item) {
  const kept = Object.entries(item.entry ?? {}).filter(([key]) => rowOf(sheet, key));
  return { ...item, entry: item.entry && Object.fromEntries(kept) };
}

function refusalQuestion({ round, items, undo, refusal: { errors, warnings } }) {
  const isDropped = ({ field }) => !rowOf(sheet, field) && items.some(({ entry }) => entry?.[field] > 0);
  const words = (problem) =>
    isDropped(problem) ? `The rules no longer have the line “${labelOf(problem.field)}”.` : problem.message;
  const again = (edit, anyway) => () => submit(round, resend, edit, anyway);
  let retry = button(
    "",
    again((item) => item, !errors.length),
    errors.length ? "Try again" : "Save anyway",
  );
  if (errors.some(isDropped)) retry = button("", again(withoutDroppedLines), "Save without that line");
  if (errors.some(({ field }) => field === "name"))
    retry = button("", () => submit(round, rename), "Save for these players");
  const isClosed = errors.some(({ field }) => field === "locked" || field === "ended");
  const isCount = !undo && !isClosed && items.some(counts);
  const changeIt = () => {
    change(mend, round);
    goTo({ round, problem: [...errors, ...warnings][0] }, true);
  };
  const wasSaved = undo || items.every(({ base }) => counts(base));
  const discard = () => {
    discarding = !wasSaved && discarding !== round ? round : null;
    if (discarding) redraw();
    else submit(round, withdraw);
  };
  const withdrawal = wasSaved ? "Leave it as it was" : "Throw it away";
  return [
    errors.length ? `Round ${round} is not ${undo ? "undone" : "saved"}` : `Is round ${round} right?`,
    [
      [...errors, ...warnings].map((problem) =>
        h("p.notice.bad", words(problem), " ", ruleLink(problem.topic)),
      ),
      isClosed && !undo && items.map((item) => heldFigures(round, item)),
    ],
    isCount && button(".primary", changeIt, "Change it"),
    retry,
    button(".danger", discard, discarding === round ? "Yes, lose what I typed" : withdrawal),
  ];
}

export function asking(header, details, choices) {
  loadLater("game-extras");
  return h(
    "div#question.screen",
    h("header.felt.bar", header),
    h("div.actions.grows", h("div.grows", { role: "alert" }, details), h("div.row", choices)),
  );
}

export function questionScreen(save) {
  postponed = postponed.filter((round) => round !== save.round);
  const clashes = clashesOf(ledger, save);
  const [title, details, ...choices] = clashes.length ? clashQuestion(save, clashes) : refusalQuestion(save);
  const putOff = () => {
    postponed = heldSaves(ledger).map(({ round }) => round);
    discarding = null;
    goTo({}, true);
  };
  return asking([heading(title), button(".back", putOff, "Later")], details, choices);
}
