// This phone's ledger, and the game as it stands with it.
import { rowOf } from "../rules/scoring.js";
import { tally } from "../rules/tally.js";
import { redraw } from "./draw.js";
import { absorb } from "./first-format.js";
import { draftPlaces, gameOf, hear, newLedger, recordsOf } from "./ledger.js";
import { sheet, sides, visit } from "./page.js";
import { keep, kept, unstored } from "./storage.js";

export let ledger = newLedger(visit.game);
export let recordAt;
export let standing;

function adopt(next) {
  ledger = next;
  recordAt = recordsOf(ledger);
  standing = tally(sheet, gameOf(ledger), recordAt);
}

// Applies one of the ledger's functions.
export function change(edit, ...details) {
  const before = kept("ledger") ?? ledger;
  adopt(edit(before, ...details));
  if (ledger !== before) keep("ledger", ledger);
  redraw();
}

// A line that the rules have dropped keeps the label that it was typed under.
export const labelOf = (key) => rowOf(sheet, key)?.label ?? ledger.labels?.[key] ?? key.replace(/_/g, " ");

// The side that this phone was told to count, with any other that has been typed for since. Or else all.
export function mySides() {
  const typedFor = draftPlaces(ledger).map(([, side]) => side);
  return sides.filter(
    (side) => !sides.includes(chosenSide) || side === chosenSide || typedFor.includes(side),
  );
}

export let chosenSide = kept("side");

export function chooseSide(side) {
  chosenSide = side;
  keep("side", side);
}

// Whether the server would take a save of this round.
export function takesEntries(round) {
  if (ledger.game.final_totals || round > sheet.last_round) return false;
  if (gameOf(ledger).ended_early) return standing.complete(round);
  const entered = (number) => sides.some((side) => recordAt(number, side).entry);
  return entered(round) || Boolean(standing.round && (round === standing.round || entered(round - 1)));
}

export function openLedger() {
  const first = { game: kept("game"), drafts: kept("drafts"), outbox: kept("outbox") };
  change((stored) => {
    // A page from the browser's cache may be behind what this phone has seen.
    const isBehind = stored.game.version > visit.game.version && stored.game.sides.length === sides.length;
    const labels = { ...stored.labels, ...Object.fromEntries(sheet.rows.map((row) => [row.key, row.label])) };
    return absorb(hear({ ...stored, labels }, isBehind ? stored.game : visit.game), first);
  });
  if (!unstored.has("ledger")) for (const name of [...Object.keys(first), "melds"]) keep(name, null);
  addEventListener("storage", () => change((stored) => stored));
}
