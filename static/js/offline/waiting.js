// Games that were started with no connection, and are only on this phone until the server has made them.
import { ask } from "../request.js";

// A key each, so that two tabs cannot write over one another.
const PREFIX = "scorekeeper.waiting.";

export const pageIdOf = ({ token }) => `offline-${token}`;
export const keepWaiting = (game) => localStorage.setItem(PREFIX + game.token, JSON.stringify(game));
export const stopWaiting = ({ token }) => localStorage.removeItem(PREFIX + token);

export const waitingGames = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)));

// Returns the server's game and its addresses, or null if it could not be reached.
export async function sendGame(game) {
  const { token, created, setup, side_size, sides, record, arrivals } = game;
  const { body } = await ask(arrivals, {
    method: "POST",
    body: { token, rules: setup.rules, side_size, sides, record, age: Date.now() - created },
  });
  if (!body?.game) return null;
  // The ledger stays where it is, so that nothing typed meanwhile can be left behind.
  localStorage.setItem(`scorekeeper.${body.id}.alias`, pageIdOf(game));
  return body;
}
