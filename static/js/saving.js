// Turns the form's drafts into saves.
import { deliver, trouble } from "./connection.js";
import { baseOf, draftOf, dropDraft, readTexts, typed } from "./drafts.js";
import { enqueue, records, refused, standing } from "./outbox.js";
import { $, all, button, buttons, element, fill, names, namesOf, pause, sheet } from "./page.js";
import { showReceipt } from "./receipt.js";
import { inputOf, mySides, shownRound, showRound } from "./round-form.js";
import { countOf } from "./scoring.js";
import { mention } from "./standing.js";
import { counts } from "./tally.js";

const EARLY = sheet.rows.filter((row) => row.early);
let noteTimer;

const item = (round, side, { entry, note }, partial) => ({
  side,
  revision: baseOf(round, side).revision,
  entry,
  partial,
  note,
});

// True once the count has begun: more is typed than a perfect deal or a wrong meld.
const counting = (texts) => sheet.rows.some((row) => !row.early && texts[row.key].trim());

export function reveal(target) {
  target.scrollIntoView({ block: "center" });
  target.focus({ preventScroll: true });
}

function ask(question, ...choices) {
  const answered = (act) => () => {
    fill($("question"), null);
    act?.();
  };
  const answers = choices.map(([label, act], index) => button(label, answered(act), index ? "" : "primary"));
  $("question").stamp = null;
  fill($("question"), question, () => [element("p", {}, question), buttons(...answers)]);
  reveal($("question"));
}

// Waits a moment for the server, so that a warning comes before the form moves on.
export async function submit(round, queue) {
  const [before, was] = [standing(), records(false)];
  const previous = names.map((_, side) => was(round, side));
  // The second half of a double tap must not land on the next round.
  $("score").classList.add("busy");
  queue();
  const saved = names.map((_, side) => records(true)(round, side));
  showRound(round);
  const inputs = all("#entry input");
  for (const input of inputs) input.readOnly = true;
  await Promise.race([deliver(), pause(trouble ? 0 : 1500)]);
  for (const input of inputs) input.readOnly = false;
  setTimeout(() => $("score").classList.remove("busy"), 400);
  if (refused()?.round === round) return reveal($("refusal"));
  showReceipt({ round, before, after: standing(), previous, saved });
  showRound(null);
  scrollTo(0, 0);
  $("said").focus({ preventScroll: true });
}

function saveItems(round, items) {
  return submit(round, () => {
    enqueue(round, items);
    for (const { side } of items) dropDraft(round, side);
  });
}

function save(partial) {
  if ($("score").classList.contains("busy")) return;
  const round = shownRound;
  const [ready, idle] = [[], []];
  for (const side of mySides()) {
    const texts = typed(round, side);
    const read = readTexts(texts);
    if (read.errors.size) {
      showRound(round, true);
      return reveal(inputOf(side, [...read.errors.keys()][0]));
    }
    const counted = counts(baseOf(round, side));
    const entry = item(round, side, read, partial && !counted);
    if (counted || partial ? draftOf(round, side) : counting(texts)) ready.push(entry);
    else if (!counted && !partial) idle.push(entry);
  }
  if (idle.length) {
    const [done, missing] = [ready, idle].map((items) => namesOf(items.map(({ side }) => side)));
    const zeros = [`Score ${missing} as shown`, () => saveItems(round, [...ready, ...idle])];
    const first = ready.length
      ? [`Save ${done} only`, () => saveItems(round, ready)]
      : ["Keep the round open"];
    ask(`No books or cards are entered for ${missing}.`, first, zeros);
  } else if (ready.length) saveItems(round, ready);
  else if (refused()) reveal($("refusal"));
  else mention("Nothing new to save.");
}

// Stores the side's perfect deals and wrong melds without completing its round.
export function noteEarly(round, side) {
  const base = baseOf(round, side);
  const { entry, errors } = readTexts(typed(round, side));
  const changed = EARLY.filter(
    ({ key }) => !errors.has(key) && countOf(entry, key) !== countOf(base.entry, key),
  );
  if (counts(base) || !changed.length) return;
  const noted = {
    ...base.entry,
    ...Object.fromEntries(changed.map(({ key }) => [key, countOf(entry, key)])),
  };
  enqueue(round, [item(round, side, { entry: noted, note: base.note }, true)]);
  const what = changed.map(({ key, label }) => `${label} ${noted[key]}`);
  mention(`Noted for ${names[side]}: ${what.join(", ")}. The round stays open.`);
  deliver();
}

function clearRound() {
  const round = shownRound;
  const items = mySides().map((side) => item(round, side, { entry: null, note: "" }, false));
  ask(
    `Clear round ${round} for ${namesOf(mySides())}?`,
    ["Keep it"],
    ["Clear it", () => saveItems(round, items)],
  );
}

export function startSaving() {
  const instead = (act) => (event) => {
    event.preventDefault();
    fill($("question"), null);
    act();
  };
  // A handler each, because Safari before 15.4 does not say which button submitted a form.
  $("entry").onsubmit = instead(() => save(false));
  $("note").onclick = instead(() => save(true));
  $("clear").onclick = instead(clearRound);
  // An open question holds the entries as they were when it was asked.
  for (const name of ["typed", "input"]) $("entry").addEventListener(name, () => fill($("question"), null));
  $("entry").addEventListener("typed", ({ detail: round }) => {
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => {
      for (const side of mySides()) if (!counting(typed(round, side))) noteEarly(round, side);
    }, 800);
  });
  $("leave").onclick = (event) => {
    event.preventDefault();
    for (const side of names.keys()) dropDraft(shownRound, side);
    showRound(null);
  };
}
