// Describes the Meld tab, which finds the opening in a hand, or judges melds that are already laid.

import { minimumFor } from "../../rules/game.js";
import { cardPoints, checkOpening, naturalsOf } from "../../rules/melds.js";
import { findOpening } from "../../rules/opening.js";
import { loadModule } from "../lazy-modules.js";
import { scoreboard } from "../state/current-game.js";
import { page, sheet, sides } from "../state/page-data.js";
import { navigate, showFlash } from "../state/route.js";
import { button, heading, icon, rankPlural, ruleLink, scroller, shortName, suit } from "../ui/components.js";
import { h, redraw } from "../ui/dom.js";
import { addNote, roundPlayedBy } from "./notes.js";
import { minimumsDiffer } from "./play.js";

const RANKS = [...[...sheet.melds.naturals].reverse(), "2", "joker"];
const NEXT_MELD = "next";
const PENALTY_ROW = sheet.rows.find((row) => row.key === "wrong_melds" && row.early);

// The cards `tapped`, in order, whether they are being `judged` as laid,
// and the `side` and `round` they are for.
let meldState = {};

function updateMeldState(changes) {
  meldState = { ...meldState, ...changes };
  redraw();
}

// Lays out the cards that a link from the lookup names in its query: "?cards=K-K-2-next-9-9-9".
export function layLinkedCards(query) {
  const tapped = query.match(/cards=(.*)/)?.[1].match(/10|[2-9JQKA]|joker|next/g);
  if (tapped) meldState = { side: 0, ...meldState, round: scoreboard.round, tapped, judged: true };
}

// Splits the tapped cards into melds. Another rank after a whole meld starts the next.
// Sooner, it is a mistake worth explaining.
function splitIntoMelds(tapped) {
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

const EXAMPLE_MELDS = ["K K 2", "A A A", "9 9 joker", "Q Q Q", "J J joker"].map((meld) => meld.split(" "));
const pointsLaid = (round, melds) => checkOpening(sheet, round, 0, melds).points;

// Returns some melds that these rules allow: enough to open with, unless the minimum is very high.
function exampleOpening(round, minimum) {
  const melds = [];
  for (const meld of EXAMPLE_MELDS) {
    if (!checkOpening(sheet, round, 0, [meld]).problems.length) melds.push(meld);
    if (melds.length && pointsLaid(round, melds) >= minimum) break;
  }
  return melds;
}

const faceOf = (card) => (card === "joker" ? "Joker" : card);

// Describes the card at `index` of a meld. Its suit is only for show: naturals alternate black and red.
function fannedCard(card, index, cards) {
  const isWild = sheet.melds.wilds.includes(card);
  const isRed = !isWild && index % 2 === 1;
  let mark = isRed ? 2 : 0;
  if (card === "joker") mark = 5;
  else if (isWild) mark = 3;
  const tilt = (index - (cards.length - 1) / 2) * Math.min(5, 24 / cards.length);
  return h(
    "span.face",
    {
      class: [isWild && "wild", isRed && "red", card === "joker" && "joker"],
      style: `transform:rotate(${tilt}deg)`,
    },
    `${faceOf(card)} `,
    suit(mark),
  );
}

function cardFan(cards, { isIllegal }) {
  const [rank] = naturalsOf(sheet, cards);
  const name = rank ? rankPlural(rank) : "Wilds";
  const caption = isIllegal ? h("b", "Not a meld") : [`${name} `, h("b", cardPoints(sheet, cards))];
  return h("li", h("div", cards.map(fannedCard)), h("span", caption));
}

// Words the verdict on the melds, as a `title` and a `detail`.
function verdictText(melds, minimum, { points, problems, notes }) {
  if (!meldState.tapped.length) {
    const detail = meldState.judged
      ? "Tap each meld that you laid down."
      : "See what your hand can lay down.";
    return { title: `You need ${minimum}`, detail };
  }
  const explain = ({ message, topic }) => [message, " ", ruleLink(topic)];
  const illegal = problems.find(({ meld }) => meld !== null);
  if (illegal) return { title: "Not an opening", detail: explain(illegal) };
  if (!melds.length) return { title: "No meld yet", detail: `You need ${minimum}.` };
  const note = notes.length ? explain(notes[0]) : null;
  if (points < minimum) {
    return {
      title: `${minimum - points} short`,
      detail: note ?? `These make ${points} of the ${minimum} needed.`,
    };
  }
  const advice = meldState.judged ? "" : " Lay these down together.";
  return { title: [icon("tick"), `Opens with ${points}`], detail: note ?? `You need ${minimum}.${advice}` };
}

function penaltyButtons() {
  const charge = (side) => () => {
    updateMeldState({ tapped: [], judged: false });
    if (!addNote(side, PENALTY_ROW.key)) return;
    navigate({});
    showFlash(`${shortName(side)}: ${PENALTY_ROW.early.toLowerCase()} noted.`);
  };
  if (sides.length > 2) return button("", () => navigate({ noting: PENALTY_ROW.key }), "Note the penalty");
  return sides
    .filter(roundPlayedBy)
    .map((side) => button("", charge(side), `Penalty for ${shortName(side)}`));
}

function rankKeys() {
  const { tapped, judged } = meldState;
  const addCard = (card) => {
    if (tapped.length < sheet.melds.max_hand) updateMeldState({ tapped: [...tapped, card] });
  };
  const rankKey = (card) => {
    const count = judged ? 0 : tapped.filter((tappedCard) => tappedCard === card).length;
    const selector = `.repeats${count ? ".has" : ""}${card === "joker" ? ".word" : ""}`;
    return button(selector, () => addCard(card), faceOf(card), count > 0 && h("small", ` ×${count}`));
  };
  return h(
    "div.ranks",
    { class: judged && "judged" },
    (judged ? ["3", ...RANKS] : RANKS).map(rankKey),
    judged && button(".word.next", () => addCard(NEXT_MELD), "Next meld"),
    button(".word.repeats", () => updateMeldState({ tapped: tapped.slice(0, -1) }), "Back"),
    button(".word", () => updateMeldState({ tapped: [] }), "Clear"),
  );
}

export function meldScreen() {
  loadModule("styles");
  if (meldState.round !== scoreboard.round) meldState = { round: scoreboard.round, tapped: [], side: 0 };
  const { tapped, judged, side } = meldState;
  const round = scoreboard.round ?? 1;
  const minimum = scoreboard.minimums?.[side] ?? minimumFor(sheet, round, 0);
  const melds = judged ? splitIntoMelds(tapped) : findOpening(sheet, round, minimum, tapped);
  const verdict = checkOpening(sheet, round, minimum, melds);
  const { title, detail } = verdictText(melds, minimum, verdict);
  const isShort = melds.length > 0 && verdict.points < minimum;
  const offersPenalty = judged && isShort && PENALTY_ROW && page.can_score && scoreboard.round;
  const example = tapped.length ? [] : exampleOpening(round, minimum);
  const fans = [...melds, ...example].map((cards, index) => {
    const isIllegal = verdict.problems.some(({ meld }) => meld === index);
    return cardFan(cards, { isIllegal });
  });
  const isCrowded = fans.length > 3 || melds.flat().length > 11;
  const switchSide = () => updateMeldState({ side: (side + 1) % sides.length });
  const switchMode = () => updateMeldState({ judged: !judged, tapped: [] });
  return h(
    "div#meld.screen",
    scroller(
      ".felt.baize",
      h(
        "div#verdict",
        { role: "status" },
        h(
          "header.bar",
          heading(title),
          minimumsDiffer() && button(".back", switchSide, `For ${shortName(side)}`, icon("right")),
        ),
        h("p", detail),
      ),
      example.length > 0 && h("p#example", `For example, these make ${pointsLaid(round, example)}:`),
      h("ul#melds.fans", { class: isCrowded && "many" }, fans),
      offersPenalty && h("div.row", penaltyButtons()),
    ),
    h(
      "div.actions",
      h(
        "div.mode",
        h("b", judged ? "Tap your melds" : "Tap your cards"),
        button(".plain", switchMode, judged ? "Check my hand" : "Check my melds"),
      ),
      rankKeys(),
    ),
  );
}
