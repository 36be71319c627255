// Sends a ledger's outbox to the server, and fetches the server's game into it.
//
// `store` has `read()`, which returns the ledger, and `update(edit, ...args)`, which changes it.
// `callApi(path, options)` makes a request below the game's address in the API.
// Each function returns a message that says why the server cannot be used just now, or else NO_ERROR.

import { saveInFlight } from "./ledger.js";
import { handleAccepted, handleRefused, prepareRequest, receiveGame } from "./requests.js";

const REFUSAL_STATUSES = [400, 409, 413, 422];
export const NO_ERROR = "";
export const NOTHING_TO_SEND = null;
export const NO_CONNECTION = "No connection.";

const errorMessageOf = ({ body }) => body?.errors?.[0]?.message ?? NO_CONNECTION;
const hasGame = ({ body }) => Boolean(body?.sides);
const knownVersion = ({ game, restored }) => (restored || game).version;

// Fetches the server's game, if it has changed.
export async function fetchGame(store, callApi) {
  const version = knownVersion(store.read());
  const response = await callApi("", { headers: { "If-None-Match": `"${version}"` } });
  if (response.status === 304) return NO_ERROR;
  if (!hasGame(response)) return errorMessageOf(response);
  // A save that was answered meanwhile is newer than this.
  store.update((current) =>
    knownVersion(current) === version ? receiveGame(current, response.body) : current,
  );
  return NO_ERROR;
}

// Tells the server that the game was ended early, once it has every round.
async function sendEnding(store, callApi) {
  const { ending, outbox } = store.read();
  if (!ending || outbox.length) return NOTHING_TO_SEND;
  const response = await callApi("/end", { method: "POST" });
  if (!hasGame(response)) return errorMessageOf(response);
  store.update((current) => receiveGame({ ...current, ending: false }, response.body));
  return NO_ERROR;
}

// Sends the next save, or else the game's early end. May also return NOTHING_TO_SEND.
export async function sendNext(store, callApi) {
  // randomUUID is missing on plain HTTP.
  const newSubmission = crypto.getRandomValues(new Uint32Array(4)).join("-");
  store.update(prepareRequest, newSubmission);
  const save = saveInFlight(store.read());
  if (!save) return sendEnding(store, callApi);

  const { submission } = save.request;
  const response = await callApi(`/rounds/${save.round}`, { method: "PUT", body: save.request });
  if (hasGame(response)) {
    store.update(handleAccepted, submission, response.body);
    return NO_ERROR;
  }
  const isRefused = REFUSAL_STATUSES.includes(response.status) && response.body?.errors;
  if (!isRefused) return errorMessageOf(response);

  const fresh = await callApi("");
  if (!hasGame(fresh)) return errorMessageOf(fresh);
  const isStale = response.body.errors.some(({ field }) => field === "revision");
  store.update(handleRefused, submission, isStale ? null : response.body, fresh.body);
  return NO_ERROR;
}
