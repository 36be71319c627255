// Describes the tiles of the side being counted: one for each line that this table uses.

import { formatNumber } from "../../rules/numbers.js";
import { countOf, nth, pointsOf, rowOf } from "../../rules/scoring.js";
import { parseTyped, WENT_OUT } from "../ledger/records.js";
import { recordAt, scoreboard } from "../state/current-game.js";
import { sheet, sides } from "../state/page-data.js";
import { button, cardsInWords, icon, shortName, showSigned, suit } from "../ui/components.js";
import { h } from "../ui/dom.js";
import {
  ANYTHING_ELSE,
  cursor,
  markWentOut,
  selectTile,
  setText,
  showLines,
  shownRecord,
  textOf,
} from "./cursor.js";
import { cardCount, selectCards } from "./typing.js";

const TILES_ACROSS = 3;
// The lines that are counted at the end of a round, but not every time. The likeliest come first.
const RARE_ROWS = sheet.rows.filter(
  (row) => !row.common && row.kind !== "points" && !row.early && !row.retired,
);
RARE_ROWS.reverse();

// The suit drawn on each kind of book, as the number of the side whose mark it is.
const BOOK_SUITS = { clean_books: 2, dirty_books: 0, wild_books: 5 };

// Says which books the side lacks to go out: a line for each kind, or one for all if there are many.
function booksStillNeeded() {
  const { entry } = shownRecord(cursor.side);
  const lines = [];
  let books = 0;
  for (const { key, short, to_go_out } of sheet.rows) {
    const more = nth(to_go_out ?? [0], cursor.round) - countOf(entry, key);
    if (more <= 0) continue;
    books += more;
    lines.push(`${more} more ${short.toLowerCase().replace(/ (books|piles)$/, "")}`);
  }
  return lines.length <= 2 ? lines : [`Needs ${books} more books`];
}

function wentOutTile(row) {
  const isOut = Boolean(textOf(WENT_OUT));
  const toggle = () => {
    if (isOut) setText(WENT_OUT, "");
    else markWentOut(cursor.side);
    showLines();
  };
  const needs = booksStillNeeded().map((line) => h("span", `${line} `));
  return h(
    "button#tile-went_out.tile.out",
    { "aria-pressed": String(isOut), onclick: toggle },
    h("span.label", h("span.box", isOut && icon("tick")), row.short),
    h("span.needs", needs.length ? needs : h("b", "Enough books")),
  );
}

// Describes a small card, as such a book or three lies on the table. Other lines have none.
function cardFace({ key, kind, rank }) {
  const card = (face, { isRed }) => h("span.pip", { class: isRed && "red", "aria-hidden": "true" }, face);
  if (key.includes("threes")) return card("3", { isRed: key.startsWith("red") });
  const hasSuit = BOOK_SUITS[key] >= 0;
  if (kind !== "book" || !(rank || hasSuit)) return null;
  return card(rank ?? suit(BOOK_SUITS[key]), { isRed: key === "clean_books" });
}

// Describes a tile's number, and the points that it is `worth` if it is a count.
function numberAndWorth(number, worth) {
  return h(
    "span.value",
    h("b", { class: number.startsWith("−") && "minus" }, " ", number),
    worth !== 0 && h("small", { class: worth < 0 && "minus" }, " ", showSigned(worth)),
  );
}

export function lineValue(row) {
  const text = textOf(row.key);
  if (!text) return numberAndWorth(row.key === cursor.key ? "" : "–", 0);
  if (text === "-") return numberAndWorth("−", 0);
  const value = parseTyped(text);
  if (value === null) return numberAndWorth("?", 0);
  const points = pointsOf(row, cursor.round, shownRecord(cursor.side).entry);
  if (row.kind === "points") return numberAndWorth(formatNumber(points || 0), 0);
  return numberAndWorth(formatNumber(value), points);
}

export function cardsValue(value) {
  const count = cardCount(value);
  const [sign] = rowOf(sheet, cursor.key).points;
  const blank = value === cursor.cardValue ? cursor.cardDigits : "–";
  return numberAndWorth(count ? String(count) : blank, count * value * sign);
}

function lineTile(row) {
  const hasRoomForCard = row.common && row.short.length <= 9;
  return h(
    `button#tile-${row.key}.tile`,
    {
      class: textOf(row.key) && "has",
      "aria-current": row.key === cursor.key && "true",
      onclick: () => selectTile(row.key),
    },
    h("span.label", hasRoomForCard && cardFace(row), row.short),
    lineValue(row),
  );
}

function cardsTile([value, cards]) {
  return h(
    `button#cards-${value}.tile.cards`,
    {
      class: cardCount(value) && "has",
      "aria-current": value === cursor.cardValue && "true",
      onclick: () => selectCards(value),
    },
    h("span.label", cardsInWords(cards), " ", h("small", `${value} each`)),
    cardsValue(value),
  );
}

const wasUsed = ({ key }) =>
  scoreboard.counted.some((round) => sides.some((side) => countOf(recordAt(round, side).entry, key)));

// Returns the rows that have a tile: the common ones, any with a count, and some that this game has used.
export function shownRows() {
  const used = RARE_ROWS.filter(wasUsed).slice(0, TILES_ACROSS - 1);
  const isShown = (row) => textOf(row.key) || row.key === cursor.key || used.includes(row);
  const commonRows = sheet.rows.filter((row) => row.common);
  return [...commonRows, ...sheet.rows.filter((row) => !row.common && isShown(row))];
}

function lineTiles() {
  const rows = shownRows();
  const hasRowToItself = rows.length % TILES_ACROSS === 0;
  const examples = RARE_ROWS.filter((row) => !rows.includes(row)).map((row) => row.short);
  const hint = hasRowToItself && examples.length > 0 && `${examples.slice(0, 2).join(", ")} and more`;
  return [
    rows.map((row) => (row.key === WENT_OUT ? wentOutTile(row) : lineTile(row))),
    button(
      "#tile-else.tile",
      () => selectTile(ANYTHING_ELSE),
      "Anything else?",
      h("small", { "aria-hidden": "true" }, hint),
    ),
  ];
}

// `byCard` gives a tile for each value of card, in place of the lines.
export function tiles({ byCard }) {
  return h(
    `div.tiles.side${cursor.side}`,
    { role: "group", "aria-label": `Lines for ${shortName(cursor.side)}` },
    byCard ? sheet.card_groups.map(cardsTile) : lineTiles(),
  );
}
