// Describes the question above the keys: whose line it is, and how to answer.

import { formatNumber } from "../../rules/numbers.js";
import { nth, rowOf } from "../../rules/scoring.js";
import { parseTyped } from "../ledger/records.js";
import { sheet } from "../state/page-data.js";
import { button, cardsInWords, chip, icon, scroller, shortName } from "../ui/components.js";
import { h } from "../ui/dom.js";
import { expressionLabel } from "./calculator.js";
import { ANYTHING_ELSE, cursor, LAST_USUAL_KEY, selectTile, textOf, usualKeyBefore } from "./cursor.js";
import { cardsValue, lineValue } from "./tiles.js";
import { cardCount } from "./typing.js";

const MOST_TERMS = 6;

const numberTyped = (key = cursor.key) => formatNumber(parseTyped(textOf(key)) ?? 0);

// Returns the sum being typed, as "6 × 100 + 85 = 685", or "" for a plain number.
function sumText() {
  const expression = expressionLabel(cursor.start, cursor.taps);
  if (!/. [-+−×]/.test(expression)) return "";
  const terms = expression.split(/ (?=[+−] )/);
  const recent = terms.length > MOST_TERMS ? ["…", ...terms.slice(-MOST_TERMS)] : terms;
  return `${recent.join(" ")} = ${numberTyped()}`;
}

function cardsQuestion({ key }) {
  const [, cards] = sheet.card_groups.find(([value]) => value === cursor.cardValue);
  const which =
    key === "held_points" ? "Count all unplayed cards but threes." : "Include the cards in books.";
  return { question: `How many ${cardsInWords(cards)}?`, help: `${which} Points so far: ${numberTyped()}` };
}

function lineQuestion(row) {
  const question = `${row.label}?`;
  if (row.kind === "points") return { question, help: sumText() || row.help };
  if (cursor.twoDigits) return { question, help: "Tap two digits." };
  const worth = formatNumber(nth(row.points, cursor.round));
  return { question, help: [`Tap how many. ${worth} each. `, row.help] };
}

// Repeats the answer before this one. A count's digit moves on at once, and would otherwise never be seen.
function previousAnswer() {
  const row = rowOf(sheet, usualKeyBefore(cursor.key));
  return h(
    "p.previous",
    row && !cursor.cardValue && [icon("tick"), ` ${row.short}: ${numberTyped(row.key)}`],
  );
}

function answerSoFar(row) {
  const isLast = row.key === LAST_USUAL_KEY && !cursor.cardValue;
  return h(
    `div#answer.side${cursor.side}`,
    cursor.cardValue ? cardsValue(cursor.cardValue) : lineValue(row),
    isLast && button(".key.function", () => selectTile(ANYTHING_ELSE), "Anything else?"),
  );
}

// `standsAlone` is for when the tiles are out of sight, and the prompt must show the answer too.
export function countPrompt({ standsAlone }) {
  const row = rowOf(sheet, cursor.key);
  const { question, help } = cursor.cardValue ? cardsQuestion(row) : lineQuestion(row);
  const name = shortName(cursor.side);
  const advice = cursor.warning ? h("p.warns", cursor.warning) : h("p.help", help);
  const attributes = { "aria-live": "polite", "aria-atomic": "true" };
  if (standsAlone) {
    const asked = [h("p.whose", chip(cursor.side), " ", name), h("p.asked", question), answerSoFar(row)];
    return scroller("#prompt.felt.alone", h("div", attributes, previousAnswer(), asked, advice));
  }
  // A screen reader's focus is on the keys, so it is told what the tile now holds.
  const spoken = h("span.unseen", " ", cursor.cardValue ? cardCount(cursor.cardValue) : textOf(row.key));
  return h(
    "div#prompt.felt",
    { ...attributes, tabindex: -1 },
    h("p.asked", `${name}: ${question} `),
    advice,
    spoken,
  );
}
