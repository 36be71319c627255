// A game's rules, kept beside its ledger, so that the phone can make it again if the server loses it.
import { ask } from "../request.js";

const SUFFIX = ".spare-copy";
const read = (slot) => JSON.parse(localStorage.getItem(slot));
const ledgerSlotOf = (slot) => slot.replace(SUFFIX, ".ledger");

// For the game whose page is open.
export async function keepSpareCopy(ledgerSlot, home) {
  const slot = ledgerSlot.replace(".ledger", SUFFIX);
  const { game } = read(ledgerSlot);
  // An organiser opens a league's game by a key of their own.
  const key = location.pathname.split("/").pop();
  if (!game.key || (read(slot)?.setup === game.setup && read(slot).key === key)) return;
  const { body } = await ask(`${home}api/v1/games/${key}/spare-copy`);
  if (body?.rules) localStorage.setItem(slot, JSON.stringify({ ...body, key, setup: game.setup }));
}

// The `copy` and `ledger` of the game that was opened by this key, if the phone holds any of its rounds.
export function findSpareCopy(key) {
  const slot = Object.keys(localStorage).find((it) => it.endsWith(SUFFIX) && read(it).key === key);
  const ledger = slot && read(ledgerSlotOf(slot));
  if (!ledger?.outbox.length && !ledger?.game.sides.some(({ rounds }) => rounds.length)) return null;
  const forget = () => {
    for (const it of [slot, ledgerSlotOf(slot)]) localStorage.removeItem(it);
  };
  return { copy: read(slot), ledger, forget };
}
