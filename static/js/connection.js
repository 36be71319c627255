// Delivers the outbox in order, and polls for other phones' changes.
import {
  catchUp,
  game,
  onServer,
  outbox,
  resend,
  sameEntry,
  setGame,
  settleSave,
  unblock,
} from "./outbox.js";
import { page, pause, redraw, sheet } from "./page.js";
import { unstored } from "./storage.js";
import { counts } from "./tally.js";

const POLL_EVERY = 2000;
const REFUSALS = [400, 409, 413, 422];

// Why the server cannot be used just now; empty when it can.
export let trouble = "";
let delivering = null;
let polling = false;

export async function call(url, options = {}, read = "json") {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 10000);
  try {
    const response = await fetch(url, { ...options, cache: "no-store", signal: limit.signal });
    return { status: response.status, body: response.status === 304 ? null : await response[read]() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

const troubleOf = ({ body }) => body?.errors?.[0]?.message ?? "No connection.";

async function refresh() {
  const asked = game;
  const answer = await call(page.urls.api, { headers: { "If-None-Match": `"${asked.version}"` } });
  // A save that was answered meanwhile is newer than this.
  if (answer.body?.sides && game === asked) setGame(answer.body);
  return answer.status === 304 || answer.body?.sides ? "" : troubleOf(answer);
}

async function sendOne(save) {
  const { round, ...body } = save;
  const answer = await call(`${page.urls.api}/rounds/${round}`, {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (answer.body?.sides) {
    setGame(answer.body);
    settleSave(save, null);
    return "";
  }
  if (!REFUSALS.includes(answer.status) || !answer.body?.errors) return troubleOf(answer);
  const stale = answer.body.errors.filter((error) => error.field === "revision").map((error) => error.side);
  const failed = stale.length && (await refresh());
  if (failed) return failed;
  settleSave(save, { ...save, refusal: { ...answer.body, stale } });
  // Two phones that agree leave nothing to choose.
  const agreed = (item) => !stale.includes(item.side) || !overruling(round, item);
  if (stale.length && save.entries.every(agreed)) keepMine(round, stale);
  unblock();
  return "";
}

// The item as it would replace the server's, or null if that would change nothing.
function overruling(round, item) {
  const theirs = onServer(round, item.side);
  const mine = { ...item, revision: theirs.revision };
  // A note joins a finished count; it does not replace it.
  if (item.partial && counts(theirs)) {
    const noted = Object.entries(item.entry).filter(([key]) =>
      sheet.rows.some((row) => row.early && row.key === key),
    );
    Object.assign(mine, {
      entry: { ...theirs.entry, ...Object.fromEntries(noted) },
      partial: false,
      note: theirs.note,
    });
  }
  return sameEntry(mine, theirs) ? null : mine;
}

export function keepMine(round, stale) {
  resend((items) =>
    items.flatMap((item) => (stale.includes(item.side) ? (overruling(round, item) ?? []) : item)),
  );
}

async function sendAll() {
  for (let failures = 0; failures < 3; ) {
    const [save] = outbox();
    if (!save || save.refusal) return;
    trouble = await sendOne(save);
    failures = trouble ? failures + 1 : 0;
    redraw();
    if (trouble) await pause(200);
  }
}

export function deliver() {
  delivering ??= sendAll().finally(() => {
    delivering = null;
  });
  return delivering;
}

async function poll() {
  const [save] = outbox();
  if (save && !save.refusal) return deliver();
  if (polling || document.hidden) return;
  polling = true;
  trouble = await refresh();
  polling = false;
  // New rules or names need a new page. Drafts and the outbox carry over.
  const outdated = game.setup !== page.game.setup && !(unstored.size && outbox().length);
  if (!trouble && outdated) location.replace(page.urls.game + location.search);
  else redraw();
}

export function connect() {
  catchUp();
  setInterval(poll, POLL_EVERY);
  for (const name of ["online", "pageshow", "visibilitychange"]) addEventListener(name, poll);
  addEventListener("storage", () => {
    catchUp();
    redraw();
  });
}
