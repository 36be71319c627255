// Reads and writes what localStorage has of any game: its ledger, and the spare copy of its rules.
// With a spare copy, the phone can make a game again if the server loses it.
import { sendRequest } from "../common/request.js";

const LEDGER = ".ledger";
const SPARE_COPY = ".spare-copy";

export const readJson = (storageKey) => JSON.parse(localStorage.getItem(storageKey));
export const writeJson = (storageKey, value) => localStorage.setItem(storageKey, JSON.stringify(value));

export const ledgerKeyOf = (pageId) => `scorekeeper.${pageId}${LEDGER}`;

// Returns the storage keys of the ledgers of games that this phone scores and the server has made.
export const scoredLedgerKeys = () =>
  Object.keys(localStorage).filter(
    (storageKey) => storageKey.endsWith(LEDGER) && readJson(storageKey).game.key,
  );

// Fetches and stores the spare copy of the game whose page is open, unless it is up to date.
export async function saveSpareCopy(ledgerKey, home) {
  const { game } = readJson(ledgerKey);
  if (!game.key) return;
  const copyKey = ledgerKey.replace(LEDGER, SPARE_COPY);
  const existing = readJson(copyKey);
  // An organiser opens a league's game by a key of their own.
  const key = location.pathname.split("/").pop();
  if (existing?.setup === game.setup && existing.key === key) return;
  const { body } = await sendRequest(`${home}api/v1/games/${key}/spare-copy`);
  if (body?.rules) writeJson(copyKey, { ...body, key, setup: game.setup });
}

// Returns the `copy` and `ledger` of the game that was opened by this key, and a function to `remove` them.
// Returns null if the phone has none of its rounds.
export function findSpareCopy(gameKey) {
  const copyKeys = Object.keys(localStorage).filter((storageKey) => storageKey.endsWith(SPARE_COPY));
  const copyKey = copyKeys.find((storageKey) => readJson(storageKey).key === gameKey);
  if (!copyKey) return null;
  const ledgerKey = copyKey.replace(SPARE_COPY, LEDGER);
  const ledger = readJson(ledgerKey);
  if (!ledger) return null;
  const hasRounds = ledger.outbox.length > 0 || ledger.game.sides.some(({ rounds }) => rounds.length);
  if (!hasRounds) return null;
  const remove = () => {
    localStorage.removeItem(copyKey);
    localStorage.removeItem(ledgerKey);
  };
  return { copy: readJson(copyKey), ledger, remove };
}
