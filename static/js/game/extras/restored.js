// Asks whether to send again the rounds that the server lost when its host restored a backup.
//
// The game page loads this only after a restore, and sends nothing until the question is answered.
// An open page may get this file from a later release, so keep its path, export and helpers' names.

import { isFinal } from "../../rules/game.js";
import { serverRecord, unsentRoundsOf } from "../ledger/ledger.js";
import { addSave } from "../ledger/outbox.js";
import { reconcile } from "../ledger/reconcile.js";
import { contentOf, UNKNOWN_RECORD } from "../ledger/records.js";
import { isLost } from "../ledger/requests.js";

let isDiscarding = false;

// Returns what the server once had and has no longer, as saves in round order.
function lostSaves({ game, restored }) {
  const byRound = [];
  for (const [side, { name, rounds }] of game.sides.entries()) {
    for (const record of rounds) {
      const current = serverRecord({ game: restored }, record.round, side);
      if (!isLost(record, current)) continue;
      // This phone may never have been shown the count that is there now.
      const base = isFinal(current) ? UNKNOWN_RECORD : contentOf(current);
      byRound[record.round] ??= { round: record.round, items: [], anyway: true };
      byRound[record.round].items.push({ side, name, base, ...contentOf(record) });
    }
  }
  return byRound.filter(Boolean);
}

// Returns the ledger with the restored game, and all that the server lacks in its outbox.
function queueLostSaves(ledger) {
  if (!ledger.restored) return ledger;
  let next = { ...ledger, game: ledger.restored, restored: null, outbox: lostSaves(ledger) };
  const inFlight = [];
  for (const save of ledger.outbox) {
    if (save.request) inFlight.push(save);
    else next = addSave(next, save);
  }
  return reconcile({ ...next, outbox: [...next.outbox, ...inFlight] });
}

function discardUnsent(ledger) {
  if (!ledger.restored) return ledger;
  return reconcile({ ...queueLostSaves(ledger), outbox: [] });
}

export function restoredScreen(ledger, { h, redraw, heading, updateLedger, questionLayout }) {
  const title = heading("A backup was restored");
  const choose = (edit) => {
    isDiscarding = false;
    updateLedger(edit);
  };
  // The first tap only asks for a second.
  const handleDiscard = () => {
    if (isDiscarding) return choose(discardUnsent);
    isDiscarding = true;
    redraw();
  };
  const sendButton = (label) => h("button.primary", { onclick: () => choose(queueLostSaves) }, label);
  const rounds = unsentRoundsOf(queueLostSaves(ledger));
  if (!rounds.length) {
    const notice = h("p.notice", "The host went back to an earlier copy. Check the score.");
    return questionLayout(title, notice, sendButton("Continue"));
  }
  const lost = `${rounds.length > 1 ? "rounds" : "round"} ${rounds.join(", ")}`;
  return questionLayout(title, h("p.notice.bad", `The server no longer has ${lost}. This phone does.`), [
    sendButton("Send again"),
    h("button.danger", { onclick: handleDiscard }, isDiscarding ? "Yes, lose it" : "Throw it away"),
  ]);
}
