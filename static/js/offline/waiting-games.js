// Stores the games that were started with no connection, until the server has made them.

import { sendRequest } from "../common/request.js";
import { readJson, writeJson } from "./stored-games.js";

// A key each, so that two tabs cannot write over one another.
const PREFIX = "scorekeeper.waiting.";

export const pageIdOf = ({ token }) => `offline-${token}`;
export const saveWaitingGame = (game) => writeJson(PREFIX + game.token, game);
export const removeWaitingGame = ({ token }) => localStorage.removeItem(PREFIX + token);

export const waitingGames = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map(readJson);

// Has the server make the game. Returns its game and addresses, or null if it could not be reached.
export async function createOnServer(game) {
  // These names are stored on phones. `record` is the key of a family's record, if any.
  const { token, created, setup, side_size, sides, record, arrivals: createUrl } = game;
  const { body } = await sendRequest(createUrl, {
    method: "POST",
    body: { token, rules: setup.rules, side_size, sides, record, age: Date.now() - created },
  });
  if (!body?.game) return null;
  // The ledger stays where it is, so that nothing typed meanwhile can be left behind.
  localStorage.setItem(`scorekeeper.${body.id}.alias`, pageIdOf(game));
  return body;
}
