// Holds the open game's ledger and what follows from it, and stores the ledger whenever it changes.

import { tally } from "../../rules/game.js";
import { rowOf } from "../../rules/scoring.js";
import { gameOf, listDrafts, newLedger, recordLookup } from "../ledger/ledger.js";
import { receiveGame } from "../ledger/requests.js";
import { redraw } from "../ui/dom.js";
import { migrateFirstFormat } from "./migrate-first-format.js";
import { sheet, sides, visit } from "./page-data.js";
import { failedWrites, readStored, writeStored } from "./storage.js";

export let ledger = newLedger(visit.game);
// A function from round and side to the record that stands, sent or not.
export let recordAt;
// The round, totals, minimums and winners: see rules/game.js.
export let scoreboard;

function setLedger(next) {
  ledger = next;
  recordAt = recordLookup(ledger);
  scoreboard = tally(sheet, gameOf(ledger), recordAt);
}

// Applies one of the functions in game/ledger/ to the stored ledger, stores the result and redraws.
export function updateLedger(edit, ...args) {
  const before = readStored("ledger") ?? ledger;
  setLedger(edit(before, ...args));
  if (ledger !== before) writeStored("ledger", ledger);
  redraw();
}

// Returns a line's label. A line that the rules have dropped keeps the label that it was typed under.
export const labelOf = (key) => rowOf(sheet, key)?.label ?? ledger.labels?.[key] ?? key.replace(/_/g, " ");

// The one side that this phone was told to count, or null.
export let chosenSide = readStored("side");

// Returns the sides that this phone counts: all, or the chosen one and any other that has typing.
export function mySides() {
  if (!sides.includes(chosenSide)) return [...sides];
  const typedFor = listDrafts(ledger).map((draft) => draft.side);
  return sides.filter((side) => side === chosenSide || typedFor.includes(side));
}

export function chooseSide(side) {
  chosenSide = side;
  writeStored("side", side);
}

export const hasEntries = (round) => sides.some((side) => recordAt(round, side).entry);

// Whether the server would take a save of this round.
export function acceptsEntries(round) {
  if (ledger.game.final_totals || round > sheet.last_round) return false;
  if (gameOf(ledger).ended_early) return scoreboard.complete(round);
  if (hasEntries(round)) return true;
  if (!scoreboard.round) return false;
  return round === scoreboard.round || hasEntries(round - 1);
}

// Loads the stored ledger, brings it up to date with the page's game, and follows other tabs' changes.
export function loadLedger() {
  const firstFormat = {
    game: readStored("game"),
    drafts: readStored("drafts"),
    outbox: readStored("outbox"),
  };
  updateLedger((stored) => {
    // A page from the browser's cache may be behind what this phone has seen.
    const isPageBehind =
      stored.game.version > visit.game.version && stored.game.sides.length === sides.length;
    const labels = { ...stored.labels };
    for (const row of sheet.rows) labels[row.key] = row.label;
    const updated = receiveGame({ ...stored, labels }, isPageBehind ? stored.game : visit.game);
    return migrateFirstFormat(updated, firstFormat);
  });
  // Version 1.0's values are removed only once the ledger that replaces them is stored.
  if (!failedWrites.has("ledger")) {
    for (const name of [...Object.keys(firstFormat), "melds"]) writeStored(name, null);
  }
  addEventListener("storage", () => updateLedger((stored) => stored));
}
