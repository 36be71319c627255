// Describes the tiles of the side being counted: one for each line, with the rarest folded into More.

import { formatNumber, sum } from "../../rules/numbers.js";
import { countOf, nth, pointsOf } from "../../rules/scoring.js";
import { baseOf } from "../ledger/ledger.js";
import { NOTE_KEY, parseTyped } from "../ledger/records.js";
import { chooseSide, chosenSide, ledger, mySides } from "../state/current-game.js";
import { sheet, sides } from "../state/page-data.js";
import { button, icon, shortName, showSigned, suit } from "../ui/components.js";
import { h } from "../ui/dom.js";
import {
  cursor,
  hasTyping,
  markWentOut,
  selectSide,
  selectTile,
  setText,
  shownRecord,
  textOf,
  WENT_OUT,
} from "./cursor.js";
import { askToClear, askToDiscard } from "./saving.js";

// What a small phone shows without scrolling, besides More.
const MOST_TILES = 11;
const COMMON_ROWS = sheet.rows.filter((row) => row.common);
const RARE_ROWS = sheet.rows.filter((row) => !row.common && row.kind !== "points" && !row.retired);
const LIKELIEST_KEYS = ["black_threes_held", "red_threes_held", "wild_books", "perfect_deals", "wrong_melds"];
const LIKELIEST_ROWS = LIKELIEST_KEYS.flatMap((key) => RARE_ROWS.filter((row) => row.key === key));
const RARE_ROWS_BY_USE = [...new Set([...LIKELIEST_ROWS, ...RARE_ROWS])];
const ROOM_FOR_RARE = MOST_TILES - COMMON_ROWS.length;
const VISIBLE_RARE_ROWS = RARE_ROWS.filter((row) => RARE_ROWS_BY_USE.indexOf(row) < ROOM_FOR_RARE);
const FOLDED_ROWS = sheet.rows.filter(
  (row) => !COMMON_ROWS.includes(row) && !VISIBLE_RARE_ROWS.includes(row),
);

// The suit drawn on each kind of book, as the number of the side whose mark it is.
const BOOK_SUITS = { clean_books: 2, dirty_books: 0, wild_books: 5 };

// Lists the books that the side lacks to go out: a line for each kind, where the tile has room.
function booksStillNeeded(entry) {
  const lines = [];
  let books = 0;
  for (const { key, short, to_go_out } of sheet.rows) {
    const more = nth(to_go_out ?? [0], cursor.round) - countOf(entry, key);
    if (more <= 0) continue;
    books += more;
    lines.push(`${more} more ${short.toLowerCase().replace(/ (books|piles)$/, "")}`);
  }
  const room = COMMON_ROWS.length <= 6 && sides.length <= 4 ? 2 : 1;
  return lines.length <= room ? lines : [`${books} more books`];
}

function wentOutTile(row, entry) {
  const isOut = Boolean(textOf(WENT_OUT));
  const toggle = () => (isOut ? setText(WENT_OUT, "") : markWentOut(cursor.side));
  const needs = booksStillNeeded(entry).map((line) => h("span", `${line} `));
  return h(
    "button#tile-went_out.tile.out",
    { "aria-pressed": String(isOut), onclick: toggle },
    h("span.label", h("span.box", isOut && icon("tick")), row.short),
    h("span.needs", needs.length ? needs : h("b", "Books met")),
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

// Returns the number that a tile shows: its points, or its count of books or threes.
function tileNumber(row, points) {
  const text = textOf(row.key);
  if (!text) return "";
  if (text === "-") return "−";
  const value = parseTyped(text);
  if (value === null) return "?";
  return formatNumber((row.kind === "points" ? points : value) || 0);
}

function tileValue(row, entry) {
  const points = pointsOf(row, cursor.round, entry);
  const number = tileNumber(row, points);
  const placeholder = row.key === cursor.key ? "" : "–";
  const showsWorth = row.kind !== "points" && points !== 0;
  return h(
    "span.value",
    h(
      "b",
      { class: [number.startsWith("−") && "minus", number.length > 5 && "long"] },
      " ",
      number || placeholder,
    ),
    showsWorth && h("small", { class: points < 0 && "minus" }, " ", showSigned(points)),
  );
}

function lineTile(row, entry) {
  if (row.key === WENT_OUT) return wentOutTile(row, entry);
  const text = textOf(row.key);
  const isCurrent = row.key === cursor.key;
  const hasRoomForCard = row.common && row.short.length <= 9;
  const showsValue = row.common || text || isCurrent;
  return h(
    `button#tile-${row.key}.tile`,
    {
      class: [!row.common && "rare", text && "has", isCurrent && !cursor.taps.length && "fresh"],
      "aria-current": isCurrent && "true",
      onclick: () => selectTile(row.key),
    },
    h("span.label", hasRoomForCard && cardFace(row), row.short),
    showsValue && tileValue(row, entry),
  );
}

function moreTile(entry) {
  const used = FOLDED_ROWS.filter((row) => textOf(row.key));
  const points = sum(used.map((row) => pointsOf(row, cursor.round, entry)));
  return h(
    "button#tile-more.tile.rare",
    { class: used.length && "has", onclick: () => selectTile(used[0]?.key ?? "adjustment") },
    h("span.label", "More…"),
    used.length > 0 && h("span.value", h("b", " ", showSigned(points))),
  );
}

function usualTiles(entry) {
  const rows = [...COMMON_ROWS, ...VISIBLE_RARE_ROWS];
  return [rows.map((row) => lineTile(row, entry)), moreTile(entry)];
}

// Describes what More opens: the rarest lines, the note, and the actions on the whole count.
function foldedTiles(entry) {
  const action = (label, onclick) => button(".tile.rare.act", onclick, label);
  const isAlone = chosenSide !== null;
  const chooseSides = () => {
    chooseSide(isAlone ? null : cursor.side);
    selectSide(cursor.side);
  };
  const isEntered = mySides().some((side) => baseOf(ledger, cursor.round, side).entry);
  return [
    action([icon("left"), "Books"], () => selectTile(cursor.resume)),
    FOLDED_ROWS.filter((row) => !row.retired || textOf(row.key)).map((row) => lineTile(row, entry)),
    h(
      "button#tile-_note.tile.rare",
      {
        class: textOf(NOTE_KEY) && "has",
        "aria-current": cursor.key === NOTE_KEY && "true",
        onclick: () => selectTile(NOTE_KEY),
      },
      h("span.label", textOf(NOTE_KEY) ? "Edit note" : "Note"),
    ),
    action(isAlone ? "Count every side here" : `Count only ${shortName(cursor.side)} here`, chooseSides),
    hasTyping() && action("Discard typing", askToDiscard),
    isEntered && action("Clear round", askToClear),
  ];
}

export function tiles() {
  // The tile being typed in is always in view.
  const isUnfolded = cursor.key === NOTE_KEY || FOLDED_ROWS.some((row) => row.key === cursor.key);
  const { entry } = shownRecord(cursor.side);
  // The rows that hold common lines are the taller.
  const tallRows = !isUnfolded && `--tall:${Math.ceil(COMMON_ROWS.length / 3)}`;
  return h(
    `div#${isUnfolded ? "folded" : "usual"}.tiles.side${cursor.side}`,
    { style: tallRows, role: "group", "aria-label": `Lines for ${shortName(cursor.side)}` },
    isUnfolded ? foldedTiles(entry) : usualTiles(entry),
  );
}
