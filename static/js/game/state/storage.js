// Reads and writes this game's values in localStorage. Nothing is cached, because another tab may write too.
import { page } from "./page-data.js";

// The values that the browser refused to store, by name. They last only while the page is open.
export const failedWrites = new Map();

// The key has the game's id and not its link, so that unsent rounds outlive a replaced link.
// A game that was started with no connection keeps the id that it had then, as an alias.
function storageKey(name) {
  const alias = localStorage.getItem(`scorekeeper.${page.id}.alias`);
  return `scorekeeper.${alias ?? page.id}.${name}`;
}

export function readStored(name) {
  try {
    return JSON.parse(failedWrites.get(name) ?? localStorage.getItem(storageKey(name)));
  } catch {
    return null;
  }
}

// Stores the value as JSON. Null removes it.
export function writeStored(name, value) {
  const text = JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), text);
    failedWrites.delete(name);
  } catch {
    failedWrites.set(name, text);
  }
}
