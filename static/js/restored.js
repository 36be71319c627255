// What a phone is asked once the host has restored a backup. The game page lends it what it draws with.
import { isLost, onServer, queue, settle } from "./game/ledger.js";
import { contentOf, UNKNOWN } from "./game/records.js";
import { counts } from "./rules/tally.js";

let isDiscarding = false;

// What the server once had and has no longer, as saves in round order.
function lostSaves({ game, restored }) {
  const byRound = [];
  for (const [side, { name, rounds }] of game.sides.entries()) {
    for (const record of rounds) {
      const now = onServer({ game: restored }, record.round, side);
      if (!isLost(record, now)) continue;
      // This phone may never have been shown the count that is there now.
      const base = counts(now) ? UNKNOWN : contentOf(now);
      byRound[record.round] ??= { round: record.round, items: [], anyway: true };
      byRound[record.round].items.push({ side, name, base, ...contentOf(record) });
    }
  }
  return byRound.filter(Boolean);
}

// The ledger with the restored game, and all that the server lacks in its outbox.
function sendAgain(ledger) {
  if (!ledger.restored) return ledger;
  const onItsWay = ledger.outbox.filter((save) => save.request);
  let next = { ...ledger, game: ledger.restored, restored: null, outbox: lostSaves(ledger) };
  for (const save of ledger.outbox) if (!save.request) next = queue(next, save);
  return settle({ ...next, outbox: [...next.outbox, ...onItsWay] });
}

const throwAway = (ledger) => (ledger.restored ? settle({ ...sendAgain(ledger), outbox: [] }) : ledger);

export function restoredScreen(ledger, { h, redraw, change, asking, heading }) {
  const title = heading("A backup was restored");
  const choose = (answer) => {
    isDiscarding = false;
    change(answer);
  };
  const discard = () => {
    if (isDiscarding) return choose(throwAway);
    isDiscarding = true;
    redraw();
  };
  const goOn = (label) => h("button.primary", { onclick: () => choose(sendAgain) }, label);
  const rounds = [...new Set(sendAgain(ledger).outbox.map(({ round }) => round))];
  if (!rounds.length) {
    return asking(
      title,
      h("p.notice", "The host went back to an earlier copy. Check the score."),
      goOn("Carry on"),
    );
  }
  const which = rounds.length > 1 ? `rounds ${rounds.join(", ")}` : `round ${rounds}`;
  return asking(title, h("p.notice.bad", `The server no longer has ${which}. This phone does.`), [
    goOn("Send again"),
    h("button.danger", { onclick: discard }, isDiscarding ? "Yes, lose it" : "Throw it away"),
  ]);
}
