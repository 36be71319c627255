// The meld checker: tap cards into melds and see whether they open.
import { baseOf, readTexts, type, typed } from "./drafts.js";
import { checkOpening, ranksOf } from "./melds.js";
import { standing } from "./outbox.js";
import { $, all, button, element, fill, onChange, redraw, ruleLink, sheet, write } from "./page.js";
import { noteEarly } from "./saving.js";
import { countOf } from "./scoring.js";
import { mention } from "./standing.js";
import { keep, kept } from "./storage.js";
import { counts, minimumFor } from "./tally.js";

// The last meld is the one being built.
const laidDown = () => kept("melds") ?? [[]];

function changeMelds(change) {
  const melds = laidDown();
  change(melds, melds[melds.length - 1]);
  keep("melds", melds.length ? melds : [[]]);
  redraw();
}

function addCard(card) {
  changeMelds((melds, last) => {
    // Another rank after a whole meld starts the next. Sooner, it is a mistake worth explaining.
    const startsNext =
      last.length >= 3 && ranksOf(sheet, last).size && ranksOf(sheet, [...last, card]).size > 1;
    if (startsNext && ranksOf(sheet, [card]).size && !last.includes(card)) melds.push([card]);
    else last.push(card);
  });
}

function meldItem(cards, index, remark) {
  const faces = cards.map((card) =>
    element("span", { className: "face" }, card === "joker" ? "Joker" : card),
  );
  return element(
    "li",
    { className: "card" },
    element("div", {}, ...faces, !cards.length && "Tap the cards of the next meld."),
    cards.length && button("Remove", () => changeMelds((melds) => melds.splice(index, 1))),
    remark &&
      element(
        "p",
        { className: remark.illegal ? "error" : "" },
        `${remark.message} `,
        ruleLink(remark.topic),
      ),
  );
}

function drawChecker() {
  const now = standing();
  const round = now.round ?? 1;
  $("meld-side-field").hidden = new Set(now.minimums).size < 2;
  const minimum = now.minimums?.[$("meld-side").value] ?? minimumFor(sheet, round, 0);
  const melds = laidDown();
  const cards = melds.filter((meld) => meld.length);
  const { points, problems, notes } = checkOpening(sheet, round, minimum, cards);
  const illegal = problems.filter(({ meld }) => meld !== null).map((it) => ({ ...it, illegal: true }));
  const short = problems.find(({ meld }) => meld === null);
  const verdict = illegal.length ? "A meld below is not legal yet." : `Enough to open: you need ${minimum}.`;
  write($("meld-points"), `${points} points`);
  write(
    $("meld-verdict"),
    cards.length ? (short?.message ?? verdict) : `Tap the cards. You need ${minimum}.`,
  );
  $("verdict").classList.toggle("bad", cards.length > 0 && problems.length > 0);
  const remarks = [...illegal, ...notes];
  fill($("melds"), cards.length && [melds, remarks], () =>
    melds
      .map((meld, index) =>
        meldItem(
          meld,
          index,
          remarks.find((it) => it.meld === index),
        ),
      )
      .reverse(),
  );
  if ($("wrong-meld")) $("wrong-meld").hidden = !now.round;
}

function recordWrongMeld({ side, line }) {
  // A side that has been counted is already playing the next round.
  let { round } = standing();
  while (counts(baseOf(round, side))) round += 1;
  if (round > sheet.last_round)
    return mention("That side’s last round is saved. Correct it on the Score tab.");
  const { entry } = readTexts(typed(round, side));
  type(round, side, { [line]: String(countOf(entry, line) + 1) });
  noteEarly(round, Number(side));
  changeMelds((melds) => melds.splice(0));
}

export function startChecker() {
  onChange(drawChecker);
  $("meld-side").onchange = redraw;
  for (const key of all("[data-card]")) key.onclick = () => addCard(key.dataset.card);
  for (const key of all("[data-line]"))
    key.onclick = ({ detail }) => detail < 2 && recordWrongMeld(key.dataset);
  $("meld-next").onclick = () => changeMelds((melds, last) => last.length && melds.push([]));
  $("meld-back").onclick = () => changeMelds((melds, last) => (last.length > 1 ? last.pop() : melds.pop()));
  $("meld-clear").onclick = () => changeMelds((melds) => melds.splice(0));
}
