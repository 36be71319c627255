// What this phone keeps about the game. Read afresh each time, because another tab may share it.
import { page } from "./page.js";

// Holds what the browser refused to store.
export const unstored = new Map();

// By the game and not its link, so that unsent rounds outlive a replaced link.
const slot = (name) => `scorekeeper.${page.id}.${name}`;

export function kept(name) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(slot(name)));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(slot(name), text);
    unstored.delete(name);
  } catch {
    unstored.set(name, text);
  }
}
