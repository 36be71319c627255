// A save that the server turned down stays on the phone until someone decides what to do with it.
import { deliver, keepMine } from "./connection.js";
import { draftOf, dropDraft } from "./drafts.js";
import { showNumber } from "./numbers.js";
import { named, onServer, records, refused, resend } from "./outbox.js";
import { $, button, buttons, element, fill, names, onChange, ruleLink, sheet } from "./page.js";
import { inputOf, mySides, showRound } from "./round-form.js";
import { reveal, submit } from "./saving.js";
import { countOf, score } from "./scoring.js";
import { counts } from "./tally.js";

function tableRow(tag, label, ...cells) {
  const figures = cells.map((text) => element(tag, { className: "figure" }, text));
  return element("tr", {}, element("th", {}, label), ...figures);
}

function bothVersions(round, side) {
  const both = [records(true)(round, side), onServer(round, side)];
  const lines = [
    ...sheet.rows.map((row) => [row.label, ...both.map(({ entry }) => showNumber(countOf(entry, row.key)))]),
    ["Note", ...both.map(({ note }) => note)],
  ].filter(([, mine, theirs]) => mine !== theirs);
  const scores = both.map((it) => (counts(it) ? showNumber(score(sheet, round, it.entry)) : "not counted"));
  const table = element(
    "table",
    {},
    element("thead", {}, tableRow("th", names[side], "This phone", "Other phone")),
    element("tbody", {}, ...[...lines, ["Round score", ...scores]].map((line) => tableRow("td", ...line))),
  );
  return element("div", { className: "scroll", tabIndex: 0 }, table);
}

function giveUp(round, sides) {
  resend((items) => items.filter(({ side }) => !sides.includes(side)));
  for (const side of sides) dropDraft(round, side);
  showRound(null);
  deliver();
}

function conflict({ round, entries, refusal: { stale } }) {
  const joins = entries.some(({ side, partial }) => partial && counts(onServer(round, side)));
  return [
    element("h2", {}, `Another phone changed round ${round}`),
    ...stale.map((side) => bothVersions(round, side)),
    buttons(
      button(joins ? "Add this note to the other’s" : "Keep this phone’s", () =>
        submit(round, () => keepMine(round, stale)),
      ),
      button("Keep the other’s", () => giveUp(round, stale)),
    ),
  ];
}

function problems({ round, entries, refusal: { errors, warnings } }) {
  const found = [...errors, ...warnings];
  const mend = () => {
    showRound(round);
    reveal(inputOf(found[0].side ?? entries[0].side, found[0].field) ?? $("save"));
  };
  const again = (accept) => () => submit(round, () => resend((items) => items.map(trim), accept));
  const known = ([key]) => sheet.rows.some((row) => row.key === key);
  const outdated = entries.some(({ entry }) => !Object.entries(entry ?? {}).every(known));
  const trim = (item) => ({
    ...named(item),
    entry: item.entry && Object.fromEntries(Object.entries(item.entry).filter(known)),
  });
  const reseated = errors.some(({ field }) => field === "name");
  const retry = reseated ? "Save for these players" : outdated ? "Save without that line" : "Try again";
  const discard = () =>
    confirm(`Throw away this entry for round ${round}?`) && giveUp(round, [...names.keys()]);
  return [
    element("h2", {}, errors.length ? `Round ${round} is not saved` : `Is round ${round} right?`),
    ...found.map(({ message, topic }) => element("p", {}, `${message} `, ruleLink(topic))),
    buttons(
      button("Change it", mend, "primary"),
      errors.length ? button(retry, again()) : button("Save anyway", again(true)),
      errors.length && button("Throw it away", discard, "danger"),
    ),
  ];
}

export function startRefusals() {
  // The refusal stands below the form, so the footer points to it until it is on screen.
  const point = (seen) => $("attention").classList.toggle("in-view", seen.pop().isIntersecting);
  new IntersectionObserver(point, { rootMargin: "0px 0px -25%" }).observe($("refusal"));
  onChange(() => {
    const save = refused();
    const theirs = save?.refusal.stale.map((side) => onServer(save.round, side));
    // The buttons act on the save as it was sent, so they give way once it is being changed.
    const mending = save && mySides().some((side) => draftOf(save.round, side));
    fill($("refusal"), save && [save, theirs, mending], () => {
      const parts = theirs.length ? conflict(save) : problems(save);
      if (mending) parts.splice(-1, 1, element("p", {}, `When it is right, save round ${save.round} again.`));
      return parts;
    });
  });
}
