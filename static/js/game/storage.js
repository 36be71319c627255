// What this phone keeps about the game. Read afresh each time, because another tab may share it.
import { page } from "./page.js";

// Holds what the browser refused to store.
export const unstored = new Map();

// By the game and not its link, so that unsent rounds outlive a replaced link.
// A game that was started with no connection keeps the place that it had then.
function slot(name) {
  const alias = localStorage.getItem(`scorekeeper.${page.id}.alias`);
  return `scorekeeper.${alias ?? page.id}.${name}`;
}

export function kept(name) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(slot(name)));
  } catch {
    return null;
  }
}

// Null removes it.
export function keep(name, value) {
  const text = JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(slot(name));
    else localStorage.setItem(slot(name), text);
    unstored.delete(name);
  } catch {
    unstored.set(name, text);
  }
}
