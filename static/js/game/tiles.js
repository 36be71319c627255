// The tiles of the side being counted: one for each line, with the rarest folded into More.
import { showNumber } from "../rules/numbers.js";
import { countOf, nth, pointsOf } from "../rules/scoring.js";
import {
  cursor,
  hasTyping,
  markOut,
  OUT,
  selectSide,
  selectTile,
  textOf,
  textsShown,
  write,
} from "./counting.js";
import { h } from "./draw.js";
import { baseOf } from "./ledger.js";
import { sheet, sides } from "./page.js";
import { button, icon, shortName, signed, suit } from "./parts.js";
import { chooseSide, chosenSide, ledger, mySides } from "./phone.js";
import { NOTE, numberIn, recordOf } from "./records.js";
import { askToClear, askToDiscard } from "./saving.js";

// What a small phone shows without scrolling, besides More.
const ROOM = 11;
const COMMON = sheet.rows.filter((row) => row.common);
const RARE = sheet.rows.filter((row) => !row.common && row.kind !== "points" && !row.retired);
const LIKELIEST = ["black_threes_held", "red_threes_held", "wild_books", "perfect_deals", "wrong_melds"];
const BY_USE = new Set([...LIKELIEST.flatMap((key) => RARE.filter((row) => row.key === key)), ...RARE]);
const IN_VIEW = RARE.filter((row) => [...BY_USE].indexOf(row) < ROOM - COMMON.length);
const FOLDED = sheet.rows.filter((row) => !COMMON.includes(row) && !IN_VIEW.includes(row));

const entryTyped = () => recordOf(textsShown(), true).entry;

// A line for each kind, where the tile has room.
function booksStillNeeded(entry) {
  const lines = [];
  let books = 0;
  for (const { key, short, to_go_out } of sheet.rows) {
    const more = nth(to_go_out ?? [0], cursor.round) - countOf(entry, key);
    if (more <= 0) continue;
    books += more;
    lines.push(`${more} more ${short.toLowerCase().replace(/ (books|piles)$/, "")}`);
  }
  const room = COMMON.length <= 6 && sides.length <= 4 ? 2 : 1;
  return lines.length <= room ? lines : [`${books} more books`];
}

function outTile(row, entry) {
  const isOut = Boolean(textOf(OUT));
  const lines = booksStillNeeded(entry);
  return h(
    "button#tile-went_out.tile.out",
    { "aria-pressed": String(isOut), onclick: () => (isOut ? write(OUT, "") : markOut(cursor.side)) },
    h("span.label", h("span.box", isOut && icon("tick")), row.short),
    h("span.needs", lines.length ? lines.map((line) => h("span", `${line} `)) : h("b", "Books met")),
  );
}

// A small card, as such a book or three lies on the table.
function cardFace({ key, kind, rank }) {
  if (key.includes("threes"))
    return h("span.pip", { class: key.startsWith("red") && "red", "aria-hidden": "true" }, "3");
  const mark = { clean_books: 2, dirty_books: 0, wild_books: 5 }[key];
  if (kind !== "book" || !(rank || mark >= 0)) return null;
  return h("span.pip", { class: mark === 2 && "red", "aria-hidden": "true" }, rank ?? suit(mark));
}

function tile(row, entry) {
  if (row.key === OUT) return outTile(row, entry);
  const text = textOf(row.key);
  const isCurrent = row.key === cursor.key;
  const points = pointsOf(row, cursor.round, entry);
  const number =
    numberIn(text) === null ? "?" : showNumber((row.kind === "points" ? points : numberIn(text)) || 0);
  const value = text === "-" ? "−" : text && number;
  const worth = row.kind !== "points" && points !== 0 && signed(points);
  return h(
    `button#tile-${row.key}.tile`,
    {
      class: [!row.common && "rare", text && "has", isCurrent && !cursor.taps.length && "fresh"],
      "aria-current": isCurrent && "true",
      onclick: () => selectTile(row.key),
    },
    h("span.label", row.common && row.short.length <= 9 && cardFace(row), row.short),
    (row.common || text || isCurrent) &&
      h(
        "span.value",
        h(
          "b",
          { class: [value.startsWith("−") && "minus", value.length > 5 && "long"] },
          " ",
          value || (!isCurrent && "–"),
        ),
        worth && h("small", { class: points < 0 && "minus" }, " ", worth),
      ),
  );
}

function moreTile(entry) {
  const used = FOLDED.filter((row) => textOf(row.key));
  const points = used.reduce((total, row) => total + pointsOf(row, cursor.round, entry), 0);
  return h(
    "button#tile-more.tile.rare",
    { class: used.length && "has", onclick: () => selectTile(used[0]?.key ?? "adjustment") },
    h("span.label", "More…"),
    used.length > 0 && h("span.value", h("b", " ", signed(points))),
  );
}

function foldedTiles(entry) {
  const action = (label, act) => button(".tile.rare.act", act, label);
  const isAlone = chosenSide !== null;
  const chooseSides = () => {
    chooseSide(isAlone ? null : cursor.side);
    selectSide(cursor.side);
  };
  const isEntered = mySides().some((side) => baseOf(ledger, cursor.round, side).entry);
  return [
    action([icon("left"), "Books"], () => selectTile(cursor.resume)),
    FOLDED.filter((row) => !row.retired || textOf(row.key)).map((row) => tile(row, entry)),
    h(
      "button#tile-_note.tile.rare",
      {
        class: textOf(NOTE) && "has",
        "aria-current": cursor.key === NOTE && "true",
        onclick: () => selectTile(NOTE),
      },
      h("span.label", textOf(NOTE) ? "Edit note" : "Note"),
    ),
    action(isAlone ? "Count every side here" : `Count only ${shortName(cursor.side)} here`, chooseSides),
    hasTyping() && action("Discard typing", askToDiscard),
    isEntered && action("Clear round", askToClear),
  ];
}

export function tiles() {
  // The tile being typed in is always in view.
  const isUnfolded = cursor.key === NOTE || FOLDED.some((row) => row.key === cursor.key);
  const entry = entryTyped();
  const usual = () => [[...COMMON, ...IN_VIEW].map((row) => tile(row, entry)), moreTile(entry)];
  // The rows that hold common lines are the taller.
  const tallRows = !isUnfolded && `--tall:${Math.ceil(COMMON.length / 3)}`;
  return h(
    `div#${isUnfolded ? "folded" : "usual"}.tiles.side${cursor.side}`,
    { style: tallRows, role: "group", "aria-label": `Lines for ${shortName(cursor.side)}` },
    isUnfolded ? foldedTiles(entry) : usual(),
  );
}
