// The Meld tab: finds the opening in a hand, or judges melds that are already laid.
import { cardPoints, checkOpening, naturalsOf } from "../rules/melds.js";
import { findOpening } from "../rules/opening.js";
import { minimumFor } from "../rules/tally.js";
import { h, redraw } from "./draw.js";
import { addNote, roundPlayedBy } from "./notes.js";
import { page, sheet, sides } from "./page.js";
import { button, heading, icon, ruleLink, shortName, suit } from "./parts.js";
import { standing } from "./phone.js";
import { goTo, say } from "./place.js";

const RANKS = [...[...sheet.melds.naturals].reverse(), "2", "joker"];
const NEXT_MELD = "next";
const PENALTY = sheet.rows.find((row) => row.key === "wrong_melds" && row.early);

// The cards `tapped`, in order, whether they are being `judged` as laid, and whose they are.
let checker = {};

function setChecker(changes) {
  checker = { ...checker, ...changes };
  redraw();
}

// Another rank after a whole meld starts the next. Sooner, it is a mistake worth explaining.
function asLaid(tapped) {
  const melds = [[]];
  for (const card of tapped) {
    const last = melds[melds.length - 1];
    const isNewRank = naturalsOf(sheet, [card]).length && !last.includes(card);
    if (card === NEXT_MELD) melds.push([]);
    else if (isNewRank && last.length >= 3) melds.push([card]);
    else last.push(card);
  }
  return melds.filter((meld) => meld.length);
}

const faceOf = (card) => (card === "joker" ? "Joker" : card);

const PLURALS = { A: "Aces", K: "Kings", Q: "Queens", J: "Jacks" };

function fan(cards, isIllegal) {
  const [rank] = naturalsOf(sheet, cards);
  const name = rank ? (PLURALS[rank] ?? `${rank}s`) : "Wilds";
  const face = (card, index) => {
    const isWild = sheet.melds.wilds.includes(card);
    const tilt = (index - (cards.length - 1) / 2) * Math.min(5, 24 / cards.length);
    return h(
      "span.face",
      {
        class: [isWild ? "wild" : index % 2 && "red", card === "joker" && "joker"],
        style: `transform:rotate(${tilt}deg)`,
      },
      `${faceOf(card)} `,
      suit(card === "joker" ? 5 : isWild ? 3 : (index % 2) * 2),
    );
  };
  return h(
    "li",
    h("div", cards.map(face)),
    h("span", isIllegal ? h("b", "Not a meld") : [`${name} `, h("b", cardPoints(sheet, cards))]),
  );
}

function verdictOf(melds, minimum, { points, problems, notes }) {
  const illegal = problems.find(({ meld }) => meld !== null);
  const [reason] = illegal ? [illegal] : notes;
  const why = reason && [reason.message, " ", ruleLink(reason.topic)];
  if (!checker.tapped.length)
    return [
      `You need ${minimum}`,
      checker.judged ? "Tap each meld as it lies." : "See what your hand can lay down.",
    ];
  if (illegal) return ["Not an opening", why];
  if (!melds.length) return ["No meld yet", `You need ${minimum}.`];
  if (points < minimum)
    return [`${minimum - points} short`, why || `These make ${points} of the ${minimum} needed.`];
  const advice = checker.judged ? "" : " Lay these down together.";
  return [[icon("tick"), `Opens with ${points}`], why || `You need ${minimum}.${advice}`];
}

function penaltyButtons() {
  const charge = (side) => () => {
    addNote(side, PENALTY.key, 1);
    setChecker({ tapped: [], judged: false });
    goTo({});
    say(`${PENALTY.early}: noted for ${shortName(side)}.`);
  };
  if (sides.length > 2) return button("", () => goTo({ noting: PENALTY.key }), "Note the penalty");
  return sides
    .filter(roundPlayedBy)
    .map((side) => button("", charge(side), `Penalty for ${shortName(side)}`));
}

function rankKeys() {
  const { tapped, judged } = checker;
  const tap = (card) => () =>
    tapped.length < sheet.melds.max_hand && setChecker({ tapped: [...tapped, card] });
  const rankKey = (card) => {
    const count = !judged && tapped.filter((it) => it === card).length;
    const selector = `.repeats${count ? ".has" : ""}${card === "joker" ? ".word" : ""}`;
    return button(selector, tap(card), faceOf(card), count > 0 && h("small", ` ×${count}`));
  };
  return h(
    "div.ranks",
    { class: judged && "judged" },
    (judged ? ["3", ...RANKS] : RANKS).map(rankKey),
    judged && button(".word.next", tap(NEXT_MELD), "Next meld"),
    button(".word.repeats", () => setChecker({ tapped: tapped.slice(0, -1) }), "Back"),
    button(".word", () => setChecker({ tapped: [] }), "Clear"),
  );
}

export function meldScreen() {
  if (checker.round !== standing.round) checker = { round: standing.round, tapped: [], side: 0 };
  const { tapped, judged, side } = checker;
  const round = standing.round ?? 1;
  const minimum = standing.minimums?.[side] ?? minimumFor(sheet, round, 0);
  const melds = judged ? asLaid(tapped) : findOpening(sheet, round, minimum, tapped);
  const verdict = checkOpening(sheet, round, minimum, melds);
  const [title, detail] = verdictOf(melds, minimum, verdict);
  const isShort = melds.length > 0 && verdict.points < minimum;
  const nextSide = () => setChecker({ side: (side + 1) % sides.length });
  const switchMode = () => setChecker({ judged: !judged, tapped: [] });
  return h(
    "div#meld.screen",
    h(
      "div.felt.baize",
      h(
        "div#verdict",
        { role: "status" },
        h(
          "header.bar",
          heading(title),
          new Set(standing.minimums).size > 1 &&
            button(".back", nextSide, `For ${shortName(side)}`, icon("right")),
        ),
        h("p", detail),
      ),
      h(
        "ul#melds.fans",
        { class: (melds.length > 3 || melds.flat().length > 11) && "many" },
        melds.map((cards, index) =>
          fan(
            cards,
            verdict.problems.some(({ meld }) => meld === index),
          ),
        ),
      ),
      judged && isShort && PENALTY && page.scores && standing.round && h("div.row", penaltyButtons()),
    ),
    h(
      "div.actions",
      h(
        "div.mode",
        h("b", judged ? "Tap the cards laid" : "Tap your cards"),
        button(".plain", switchMode, judged ? "Check a hand" : "Judge a lay-down"),
      ),
      rankKeys(),
    ),
  );
}
