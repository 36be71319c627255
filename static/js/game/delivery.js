// Sends the outbox and asks for news. `phone` gives the ledger and changes it; `ask` makes a request.
import { accepted, hear, inFlight, prepare, refused } from "./ledger.js";

const REFUSALS = [400, 409, 413, 422];
export const NO_CONNECTION = "No connection.";

// Each of these functions returns why the server cannot be used just now, or nothing.
const troubleOf = ({ body }) => body?.errors?.[0]?.message ?? NO_CONNECTION;

export async function fetchNews(phone, ask) {
  const versionOf = ({ game, restored }) => (restored || game).version;
  const version = versionOf(phone.read());
  const answer = await ask("", { headers: { "If-None-Match": `"${version}"` } });
  if (answer.status === 304) return "";
  if (!answer.body?.sides) return troubleOf(answer);
  // A save that was answered meanwhile is newer than this.
  phone.change((now) => (versionOf(now) === version ? hear(now, answer.body) : now));
  return "";
}

async function sendEnding(phone, ask) {
  const { ending, outbox } = phone.read();
  if (!ending || outbox.length) return null;
  const answer = await ask("/end", { method: "POST" });
  if (!answer.body?.sides) return troubleOf(answer);
  phone.change((now) => hear({ ...now, ending: false }, answer.body));
  return "";
}

// Returns null when there is nothing to send.
export async function sendNext(phone, ask) {
  // randomUUID is missing on plain HTTP.
  phone.change(prepare, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const { round, request } = inFlight(phone.read()) ?? {};
  if (!request) return sendEnding(phone, ask);
  const answer = await ask(`/rounds/${round}`, { method: "PUT", body: request });
  if (answer.body?.sides) phone.change(accepted, request.submission, answer.body);
  else if (!REFUSALS.includes(answer.status) || !answer.body?.errors) return troubleOf(answer);
  else {
    const fresh = await ask("");
    if (!fresh.body?.sides) return troubleOf(fresh);
    const isStale = answer.body.errors.some(({ field }) => field === "revision");
    phone.change(refused, request.submission, isStale ? null : answer.body, fresh.body);
  }
  return "";
}
